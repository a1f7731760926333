// Derived from the view's schema by `python -m tests.page_types`. Change the Python, not this file.

export type GameState = View;

export type GameStation = Panel;

export interface Attempt {
  player: string;
  stage: "blow-out" | "failed" | "hack" | "hit" | "retry" | "save" | "strike" | "weighing";
  attribute: "body" | "mind" | "spark";
  critical: boolean;
  face: number;
  slot: "arm" | "head" | "leg" | "other" | "torso" | null;
  die: number;
}

export interface DroidView {
  name: string;
  station: number;
  status: "building" | "destroyed" | "disabled" | "out" | "working";
  step: string | null;
  scores: Record<string, ScoreView>;
  chances: Record<string, string>;
  armor: number;
  firewall: number;
  parts: Record<string, PartView | null>;
  spares: Record<string, PartView>;
  result: Result | null;
  past_hp: Record<string, Record<string, string>>;
  fit_ids: Record<string, string>;
}

export interface House {
  blow_out: boolean;
  harm: boolean;
  armor_cap: number;
  salvage: boolean;
  spares: number;
  repairs: boolean;
  starting_parts: number;
  conditions: (10 | 12 | 20 | 4 | 6 | 8)[];
  specials: boolean;
  special_chance: number;
  scenes: boolean;
}

export interface Options {
  strictly_under: boolean;
}

export interface Panel {
  n: number;
  title: string;
  value: string;
  detail: string;
  light: "fast" | "off" | "on" | "slow";
  excuse: string;
  face: "blow-out" | "building" | "down" | "droid" | "no-retry" | "result" | "roll" | "save" | "scene" | "slot";
  wear: string;
  scores: number[];
  harmed: string;
  guard: number[];
  slot: "arm" | "head" | "leg" | "other" | "torso" | null;
  die: number;
  rolled: number;
  note: string;
  against: number | null;
  unit: string;
  blow: string;
}

export interface PartView {
  text: string;
  name: string;
  slot: "arm" | "head" | "leg" | "other" | "torso";
  mod: string;
  die: number | null;
  wear: number;
  special: string;
  effect: string;
}

export interface PlayerView {
  name: string;
}

export interface Result {
  player: string;
  word: string;
  note: string;
  die: number;
  face: number;
  slot: "arm" | "head" | "leg" | "other" | "torso" | null;
  tone: "danger" | "good" | "plain" | "risky";
}

export interface Scene {
  place: string;
  trouble: string;
  prize: string;
}

export interface ScoreView {
  now: number;
  full: number;
  mods: number;
}

export interface View {
  week: number;
  players: Record<string, PlayerView>;
  droids: Record<string, DroidView>;
  heap: Record<string, PartView>;
  attempt: Attempt | null;
  result: Result | null;
  damage_dice: Record<string, number>;
  scene: Scene | null;
  options: Options;
  house: House;
}
