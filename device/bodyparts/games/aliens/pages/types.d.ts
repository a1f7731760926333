import type { GameState, GameStation, PartView } from "./view.d.ts";

export type Part = PartView;

/** One power: a part, or a pair that one player runs. */
export interface Unit extends Part {
  key: string;
  title: string;
}

export type Table = View<GameState, GameStation>;
