import type { GameState, GameStation, TeenView } from "./view.d.ts";

export type { Making, Result, Side } from "./view.d.ts";

export type School = GameState;
export type Teen = TeenView;
export type Table = View<GameState, GameStation>;
