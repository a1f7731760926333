// Derived from the view's schema by `python -m tests.page_types`. Change the Python, not this file.

declare namespace Wire {
  interface Banner {
    title: string;
    detail: string;
    mood: "asleep" | "calm" | "curious" | "dizzy" | "happy" | "hurt" | "proud" | "strained" | "talking" | "worried";
  }

  interface Billing {
    title: string;
    credit: string;
    summary: string;
  }

  interface Character {
    name: string;
    about: string;
    notes: string;
  }

  interface Choice {
    label: string;
    owner: string | null;
    cost: string | null;
    command: Command;
    fields?: Field[];
    group?: string;
    gesture?: "chord" | "hold" | "key" | "tap" | null;
    stations?: number[];
    hint?: string;
    confirm?: boolean;
    house?: boolean;
    picture?: Station | null;
    warning?: string;
    tone?: "danger" | "good" | "plain" | "risky";
    chance?: number | null;
    subject?: string | null;
    one_hold?: boolean;
    private?: boolean;
    fingerprint?: string;
  }

  interface Countdown {
    player: string;
    remaining_ms: number;
    running: boolean;
  }

  interface DeskView {
    notes: GmNote[];
    cast: Character[];
    tracks: Track[];
    edition: string | null;
    scenes: SceneLine[];
    scene: GmScene | null;
    choices: Choice[];
  }

  interface Field {
    name: string;
    label: string;
    type: "boolean" | "integer" | "option" | "text";
    min?: number | null;
    max?: number | null;
    options?: Option[];
    default?: boolean | number | string | null;
    multiline?: boolean;
  }

  interface GmNote {
    id: number;
    text: string;
  }

  interface GmScene {
    notes: string;
    secrets: GmSecret[];
    cast: Character[];
  }

  interface GmSecret {
    text: string;
    revealed: boolean;
  }

  interface GmView {
    version: number;
    revision: number;
    game: string;
    title: string;
    prompt: Prompt | null;
    choices: Choice[];
    countdown: Countdown | null;
    stations: Station[];
    state: any;
    banner: Banner;
    players: Record<string, string>;
    story: StoryLine[];
    countdown_name: string | null;
    away: Record<string, string>;
    people: Record<string, string>;
    heartbeat_seconds: number;
    mood: "asleep" | "calm" | "curious" | "dizzy" | "happy" | "hurt" | "proud" | "strained" | "talking" | "worried";
    stage: StageView;
    lobby: LobbyView | null;
    tips: string[];
    notes: NoteRecord[];
    correctable: Prompt | null;
    correction: Choice | null;
    host: HostView;
    briefing: string[];
    whispers: OwnWhisper[];
    desk: DeskView;
  }

  interface GuestInfo {
    player: string;
    named: boolean;
    station: number;
  }

  interface GuestView {
    version: number;
    revision: number;
    game: string;
    title: string;
    prompt: Prompt | null;
    choices: Choice[];
    countdown: Countdown | null;
    stations: Station[];
    state: any;
    banner: Banner;
    players: Record<string, string>;
    story: StoryLine[];
    countdown_name: string | null;
    away: Record<string, string>;
    people: Record<string, string>;
    heartbeat_seconds: number;
    mood: "asleep" | "calm" | "curious" | "dizzy" | "happy" | "hurt" | "proud" | "strained" | "talking" | "worried";
    stage: StageView;
    lobby: LobbyView | null;
    tips: string[];
    standing: "unseated" | "waiting";
    player: null;
    notes: OwnNote[];
  }

  interface HostView {
    save: string;
    seats: Seat[];
    join_code: string;
    join_url: string | null;
    sound: boolean;
    faults: Record<string, string>;
    choices: Choice[];
  }

  interface HowToPlay {
    title: string;
    rules: Tip[];
    tips: Record<string, Tip>;
  }

  interface LessonView {
    number: number;
    of: number;
    title: string;
    text: string;
  }

  interface LobbyView {
    phase: "deciding" | "gathering" | "offered" | "over" | "practice" | "practised" | "rules";
    guests: GuestInfo[];
    room: boolean;
    lesson: LessonView | null;
  }

  interface NoteRecord {
    id: number;
    sender: string;
    to: string;
    cost: number;
    sender_name: string;
    to_name: string;
  }

  interface Option {
    value: string;
    label: string;
    values?: Record<string, boolean | number | string | null> | null;
    fields?: Field[];
    warning?: string;
  }

  interface OwnNote {
    id: number;
    sender: string;
    to: string;
    cost: number;
    sender_name: string;
    to_name: string;
    text: string;
    sent: boolean;
    you_reveal: boolean;
    they_reveal: boolean;
  }

  interface OwnWhisper {
    id: number;
    to: string;
    to_name: string;
    text: string;
  }

  interface Present {
    name: string;
    about: string;
  }

  interface Prompt {
    kind: "roll";
    sides: number;
    count: number;
    owner: string | null;
    why: string;
    stations: number[];
  }

  interface SceneLine {
    id: string;
    chapter: string;
    title: string;
    when: string;
    visited: boolean;
  }

  interface Seat {
    player: string;
    name: string;
    taken: boolean;
    online: boolean;
    person: string;
    away: boolean;
    asking: boolean;
    returnable: boolean;
  }

  interface SeatView {
    version: number;
    revision: number;
    game: string;
    title: string;
    prompt: Prompt | null;
    choices: Choice[];
    countdown: Countdown | null;
    stations: Station[];
    state: any;
    banner: Banner;
    players: Record<string, string>;
    story: StoryLine[];
    countdown_name: string | null;
    away: Record<string, string>;
    people: Record<string, string>;
    heartbeat_seconds: number;
    mood: "asleep" | "calm" | "curious" | "dizzy" | "happy" | "hurt" | "proud" | "strained" | "talking" | "worried";
    stage: StageView;
    lobby: LobbyView | null;
    tips: string[];
    player: string;
    person: string;
    standing: "away" | "seated";
    notes: OwnNote[];
    briefing: string[];
    whispers: OwnWhisper[];
  }

  interface ShownScene {
    id: string;
    chapter: string;
    title: string;
    text: string;
    cast: Present[];
    revealed: string[];
    ending: boolean;
  }

  interface StageView {
    adventure: Billing | null;
    scene: ShownScene | null;
    tracks: Track[];
    free_roll: boolean;
  }

  interface Station {
    n: number;
    title: string;
    value: string;
    detail: string;
    light: "fast" | "off" | "on" | "slow";
    excuse: string;
  }

  interface StoryLine {
    revision: number;
    label: string;
    private?: boolean;
    kind?: "free-roll" | "narration" | "reveal" | "scene" | null;
  }

  interface Tip {
    title: string;
    gist: string;
    text: string;
  }

  interface Track {
    name: string;
    steps: number;
    at: number;
    shown: boolean;
  }

  interface View {
    version: number;
    revision: number;
    game: string;
    title: string;
    prompt: Prompt | null;
    choices: Choice[];
    countdown: Countdown | null;
    stations: Station[];
    state: any;
    banner: Banner;
    players: Record<string, string>;
    story: StoryLine[];
    countdown_name: string | null;
    away: Record<string, string>;
    people: Record<string, string>;
    heartbeat_seconds: number;
    mood: "asleep" | "calm" | "curious" | "dizzy" | "happy" | "hurt" | "proud" | "strained" | "talking" | "worried";
    stage: StageView;
    lobby: LobbyView | null;
    tips: string[];
  }
}
