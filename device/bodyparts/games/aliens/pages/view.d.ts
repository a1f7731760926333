// Derived from the view's schema by `python -m tests.page_types`. Change the Python, not this file.

export type GameState = View;

export type GameStation = Limb;

export interface AttemptView {
  part: string;
  stage: string;
  face: number | null;
  forced: number | null;
  uncovered: number | null;
  pledges: Record<string, number>;
}

export interface ChallengeView {
  title: string;
  scene: string;
  complication: string;
  revealed: boolean;
}

export interface House {
  phone_notes: boolean;
  scraps: number;
  scrap_length: number;
  track_length: number;
  challenges: boolean;
  strenuous: boolean;
}

export interface Limb {
  n: number;
  title: string;
  value: string;
  detail: string;
  light: "fast" | "off" | "on" | "slow";
  excuse: string;
  icon: string;
  scraps: number;
  card: number;
  doing: "" | "asleep" | "donor" | "down" | "missed" | "overload" | "rolling" | "strain";
  face: number;
  note: string;
}

export interface Options {
  cap_donors: boolean;
  revive_needs_rest: boolean;
  unbroken_rest: boolean;
  broadcast_seconds: number;
}

export interface PartView {
  name: string;
  power: string;
  player: string;
  target: number;
  online: boolean;
  station: number;
  joined: string | null;
  chance: string;
  hits: number;
  whereabouts: string;
}

export interface PlayerView {
  name: string;
  scraps: number;
  meal: string;
}

export interface Strain {
  pair: string;
  joined: string[];
}

export interface View {
  race: string;
  day: number;
  resting_hours: number;
  hours_in_hand: number;
  parts: Record<string, PartView>;
  players: Record<string, PlayerView>;
  attempt: AttemptView | null;
  strain: Strain | null;
  tracks: Record<string, number>;
  ending: string | null;
  challenge: ChallengeView | null;
  options: Options;
  house: House;
}
