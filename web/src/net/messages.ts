// The JSON messages of a room's socket and the bodies of the HTTP API. Package proto defines them.
import type { Entrant } from "../engine/round";
import type { End, Rules, Tables } from "../engine/state";

export type Role = "player" | "spectator";
/** The break between a match's rounds is a countdown with no round. */
export type Phase = "lobby" | "countdown" | "playing" | "paused";
export type Mode = "match" | "marathon" | "sprint" | "ultra" | "classic";
export type Preset = "versus" | "guideline" | "casual" | "classic";

export interface Settings extends Rules {
  mode: Mode;
  preset: Preset;
  seats: number;
  first_to: number;
  win_by_two: boolean;
  /** 1 is a free-for-all. */
  teams: number;
  targeting: "even" | "random" | "payback" | "weakest" | "manual";
  countdown: number;
  auto_start: number;
  winner_stays: boolean;
  refereed: boolean;
  pause_on_drop: boolean;
  spectator_delay: number;
}

/** Describes one of the {@link Settings}, well enough to draw a form. */
export interface Setting {
  name: keyof Settings;
  type: "bool" | "int" | "string";
  group: string;
  label: string;
  unit?: string;
  min: number;
  max: number;
  choices?: string[];
}

/** A refusal. The code is for programs, and the message for people. */
export interface Failure {
  code: string;
  message: string;
}

export interface Join {
  name: string;
  role?: Role;
  token?: string;
  password?: string;
  host_key?: string;
  seat_key?: string;
}

export type Command =
  | { type: "ready"; ready: boolean }
  | { type: "sit" | "stand" | "leave" }
  | { type: "chat"; text: string }
  | { type: "focus"; seats: number[] }
  | { type: "target"; seat: number | null }
  | HostCommand;

export type HostCommand =
  | { type: "configure"; settings: Partial<Settings> }
  | {
      type: "access";
      public?: boolean;
      locked?: boolean;
      password?: string;
      clear_bans?: boolean;
      new_watch_key?: boolean;
    }
  | { type: "start_now" | "pause" | "resume" | "void" | "end_match" }
  | { type: "kick"; member: string; ban?: boolean; by_address?: boolean }
  | { type: "mute"; member: string; muted: boolean }
  | { type: "move"; member: string; audience?: boolean; seat?: number; team?: number; handicap?: number }
  | { type: "hand_over"; member: string }
  | { type: "add_bot"; level: number; count?: number }
  | { type: "set_score"; seat: number; wins: number };

export interface Welcome {
  id: string;
  /** Proves the id. A watch link gets none. */
  token?: string;
  role: Role;
  name: string;
}

export interface You {
  role: Role;
  host: boolean;
  /** The place in the queue for a seat, from 1; 0 if not in it. */
  queue: number;
  muted: boolean;
  /** Seconds by which this member's view trails. */
  delay: number;
  watch_key?: string;
}

export interface Room {
  phase: Phase;
  /** An id, or empty. */
  host: string;
  settings: Settings;
  players: Player[];
  spectators: number;
  audience: Spectator[];
  /** The reserved seats that nobody sits in. */
  reserved?: Reservation[];
  /** Every seat is reserved, so nobody else can sit. */
  invitational?: boolean;
  public: boolean;
  locked: boolean;
  has_password: boolean;
  bans: number;
  round?: Timing;
  /** The pause will end by itself when the players are back. */
  waiting?: boolean;
  /** The room's clock at which the next round starts by itself. */
  starts_at?: number;
  /** Who won the last match, in the lobby after it. */
  match_winners?: Entrant[];
  /** The one match of a room with reserved seats is over. */
  decided?: boolean;
  /** It is a quick match: it starts by itself, and leaving loses it. */
  rated?: boolean;
}

/** While paused a round stands at `held`; otherwise its tick is the greater of that and the clock minus `origin`. */
export interface Timing {
  id: string;
  origin: number;
  held: number;
}

export interface Player extends Entrant {
  ready: boolean;
  connected: boolean;
  handicap: number;
  muted?: boolean;
}

export interface Spectator {
  id: string;
  name: string;
  queued?: boolean;
  muted?: boolean;
}

export interface Reservation {
  seat: number;
  name: string;
  team?: number;
}

export interface Start {
  round: string;
  number: number;
  rules: Settings;
  tables: Tables;
  players: Entrant[];
  starts_in_ms: number;
  seat?: number;
}

export interface Result {
  round: string;
  /** Seats; empty for a draw. */
  winners: number[];
  void?: boolean;
  ticks: number;
  /** Best first. */
  standings: Standing[];
  match_over: boolean;
  match_winners?: number[];
}

export interface Standing extends Entrant {
  place: number;
  end: End;
  knocked_out_by?: number;
  knockouts: number;
  ticks: number;
  pieces: number;
  lines: number;
  score: number;
  attack: number;
  sent: number;
  received: number;
}

export interface ChatLine {
  n: number;
  from: string;
  name: string;
  text: string;
}

export type ServerMessage =
  | ({ type: "welcome" } & Welcome)
  | ({ type: "you" } & You)
  | ({ type: "room" } & Room)
  | ({ type: "start" } & Start)
  | ({ type: "result" } & Result)
  | ({ type: "chat" } & ChatLine)
  | ({ type: "error" } & Failure)
  | { type: "pong"; id: number; tick: number; clock: number }
  | { type: "pings"; ms: number[] };

export interface NewRoom {
  public?: boolean;
  password?: string;
  settings?: Partial<Settings>;
  reserved?: Omit<Reservation, "seat">[];
}

export interface CreatedRoom {
  code: string;
  url: string;
  host_key: string;
  host_url: string;
  watch_key: string;
  watch_url: string;
  seats?: (Reservation & { key: string; url: string })[];
}

export interface Listing {
  code: string;
  /** A name. */
  host: string;
  phase: Phase;
  mode: Mode;
  preset: Preset;
  seats: number;
  players: number;
  spectators: number;
  has_password: boolean;
}

export interface ServerInfo {
  version: string;
  /** The base for invites, with no trailing slash. */
  url: string;
  /** The url is the LAN address, standing in for loopback. */
  lan: boolean;
  /** The url is the one that the server was configured with. */
  configured: boolean;
}
