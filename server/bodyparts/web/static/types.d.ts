// The contract of docs/pages.md. These names are global. `Wire`, in view.d.ts, is what the daemon sends.

type Child = Node | string | number | boolean | null | undefined | readonly Child[];
type Value = string | number | boolean;
type Command = { do: string } & Record<string, any>;
type Mode = "phone" | "console" | "tv" | "print";
type Look = "primary" | "warn" | "danger" | "quiet" | "";

interface Attributes {
  key?: string | number;
  class?: string | false | readonly (string | false | null | undefined | 0)[];
  style?: Record<string, string | number>;
  [handler: `on${string}`]: ((event: any) => unknown) | undefined;
  [name: string]: unknown;
}

type Choice = Wire.Choice;
type Field = Wire.Field;
type Prompt = Wire.Prompt;
type Countdown = Wire.Countdown;
type Seat = Wire.Seat;
type HostView = Wire.HostView;
/** With whatever its game adds. */
type Station = Wire.Station & Record<string, any>;
/** The GM's view has no text. */
type Note = Wire.NoteRecord & Partial<Wire.OwnNote>;

/** What only some viewers get. */
type Private = Omit<Wire.SeatView & Wire.GmView, keyof Wire.View | "notes" | "player" | "standing"> & {
  notes: Note[];
  player: (Wire.SeatView | Wire.GuestView)["player"];
  standing: (Wire.SeatView | Wire.GuestView)["standing"];
};

interface View<State = any, Payload = Station> extends Omit<Wire.View, "state" | "stations">, Partial<Private> {
  state: State;
  stations: Payload[];
}

type Filter = ((choice: Choice) => unknown) | Record<string, unknown>;
type Choices = Choice | readonly Choice[] | null | undefined;

interface Placing {
  label?: string | ((choice: Choice) => string);
  look?: Look | ((choice: Choice) => Look);
  small?: boolean;
  open?: boolean;
  cost?: boolean;
  house?: boolean;
}

interface Ui {
  mode: Mode;
  player: string | null;
  h(tag: string, attributes?: Attributes | null, ...children: Child[]): HTMLElement;
  choices(filter?: Filter): Choice[];
  place(choices: Choices, options?: Placing): HTMLElement | null;
  take(choices: Choices): void;
  draft(choice: Choice): Command;
  fields(choice: Choice): Field[];
  edit(choice: Choice, values: Record<string, Value>): void;
  send(what: Choice | Command): Promise<boolean>;
  recall<T>(key: string, fallback: T): T;
  remember(key: string, value: unknown): void;
  keep(key: string, value: unknown): void;
  characters(text: string): string[];
  dock(...children: Child[]): null;
  prompt(): HTMLElement | null;
  inbox(): HTMLElement | null;
  stations(): HTMLElement;
  pips(filled: number, of: number, label: string): HTMLElement;
  die(face: number, sides?: number): HTMLElement;
  house(): HTMLElement;
}

type Sheet<State = any, Payload = Station> = (view: View<State, Payload>, ui: Ui) => Child;
