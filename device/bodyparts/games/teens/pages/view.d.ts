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
  show: "dazed" | "difficulty" | "knack" | "making" | "news" | "portrait" | "roll" | "stat" | "teen";
  type: "human" | "near-human" | "not-very-near-human" | "real-weirdie";
  look: number;
  face: "calm" | "dazed" | "glad" | "sad" | "unknown";
  bonk: number;
  full: number;
  cash: number;
  lucky: boolean;
  grounded: boolean;
  unpaid: boolean;
  word: string;
  die: number;
  score: number;
  against: number;
  backfire: boolean;
  row: number[];
}

export interface Check {
  sides: Side[];
  stage: "answer" | "difficulty" | "rival" | "rolling";
  difficulty: number;
}

export interface House {
  difficulties: number[];
  luck_checks: number;
  backfire_at: number;
  hardest_hit: number;
  dazed_checks: number;
  scenes_heal: boolean;
  power_at: number;
  ability_at: number;
  paydays: boolean;
  scene_deck: boolean;
}

export interface Making {
  step: "ability" | "arrange" | "gifts" | "knacks" | "money" | "name" | "origin" | "points" | "ready" | "stats" | "traits" | "type";
  task: string;
  done: number;
  steps: number;
  rolled: string;
  knack_points: number;
  points_left: number;
}

export interface Options {
  plain_stats: boolean;
}

export interface Result {
  side: Side;
  against: number;
  verdict: "fail" | "lose" | "pass" | "tie" | "win";
  backfire: string;
}

export interface Scene {
  number: number;
  title: string;
  text: string;
}

export interface Side {
  player: string | null;
  stat: "bod" | "bonk" | "cool" | "driving" | "looks" | "luck" | "rwp" | "smarts";
  base: number;
  knack: string;
  bonus: number;
  face: number;
}

export interface TeenView {
  player: string;
  name: string;
  station: number;
  making: Making | null;
  type: "human" | "near-human" | "not-very-near-human" | "real-weirdie" | null;
  look: number;
  origin: string;
  stats: Record<string, number>;
  knacks: Record<string, number>;
  powers: string[];
  abilities: string[];
  traits: string[];
  allowance: number;
  cash: number;
  vehicle: string;
  gadgets: string[];
  about: Record<string, string>;
  bonk: number;
  dazed: string | null;
  lucky: boolean;
  grounded: boolean;
  allowance_stopped: boolean;
}

export interface View {
  week: number;
  scene: Scene;
  teens: Record<string, TeenView>;
  check: Check | null;
  results: Result[];
  checks_made: number;
  reading: string[];
  fake_out: string | null;
  shop: Record<string, Ware>;
  gifts: Record<string, string>;
  options: Options;
  house: House;
}

export interface Ware {
  price: number;
  about: string;
}
