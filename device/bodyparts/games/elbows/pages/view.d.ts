// Derived from the view's schema by `python -m tests.page_types`. Change the Python, not this file.

export type GameState = View;

export type GameStation = Card;

export interface Card {
  n: number;
  title: string;
  value: string;
  detail: string;
  light: "fast" | "off" | "on" | "slow";
  excuse: string;
  off: number;
  broken: number;
  struck: number;
  sturdy: boolean;
  enemy: boolean;
  facing: string;
  gear: Record<string, string>;
  lines: [string, number, number][];
  face: number;
  doing: "" | "key" | "out" | "turn";
}

export interface Deed {
  fighter: string;
  words: string;
  target: string;
  face: number;
  pieces: ("head" | "left-ankle" | "left-elbow" | "left-hand" | "left-hip" | "left-knee" | "left-shoulder" | "mask" | "right-ankle" | "right-elbow" | "right-hand" | "right-hip" | "right-knee" | "right-shoulder")[];
}

export interface DraftView {
  question: string;
  asks: string;
  help: string;
  step: number;
  steps: number;
  answers: string[];
}

export interface FallenView {
  broken: boolean;
  phases: number[];
  obstacle: string;
}

export interface FighterView {
  name: string;
  player: string | null;
  station: number | null;
  element: string;
  mask: string;
  frame: string;
  articulation: string;
  loadout: string | null;
  gear: Record<string, ItemView>;
  fallen: Record<string, FallenView>;
  missing: ("head" | "left-ankle" | "left-elbow" | "left-hand" | "left-hip" | "left-knee" | "left-shoulder" | "mask" | "right-ankle" | "right-elbow" | "right-hand" | "right-hip" | "right-knee" | "right-shoulder")[];
  facing: string | null;
  spares: Record<string, number>;
  steps_moving: number;
  steps_acting: number;
  faces: (string | null)[];
  helpless: boolean;
  defeated: boolean;
  draft: DraftView | null;
}

export interface House {
  quick_enemies: boolean;
  regroup: boolean;
}

export interface ItemView {
  kind: string;
  name: string;
  power: string;
  moves: boolean;
  shots: number;
  holds: number;
  phases: number[];
}

export interface OpenAttack {
  fighter: string;
  target: string;
  slots: ("back" | "back-2" | "left" | "right")[];
  stage: "choosing" | "head" | "rolling";
  faces: number[];
}

export interface Options {
  random_side: boolean;
}

export interface PlayerView {
  name: string;
}

export interface View {
  round: number;
  phase: number;
  phase_name: string;
  team: string;
  waiting: string[];
  verdict: string | null;
  players: Record<string, PlayerView>;
  fighters: Record<string, FighterView>;
  attack: OpenAttack | null;
  last: Deed[];
  dropped: Record<string, ItemView>;
  projectiles: Record<string, number>;
  options: Options;
  house: House;
}
