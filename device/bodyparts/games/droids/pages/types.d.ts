import type { DroidView, GameState, GameStation, PartView } from "./view.d.ts";

export type Part = PartView;
export type Droid = DroidView;
export type Table = View<GameState, GameStation>;
