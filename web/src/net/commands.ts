import type { ClientMessage } from "./wire";

/** What a screen may send. A session joins and pings by itself. */
export type Command = Exclude<ClientMessage, { type: "join" | "ping" }>;

export type HostCommand = Exclude<
  Command,
  { type: "ready" | "sit" | "stand" | "leave" | "chat" | "focus" | "target" | "finish" }
>;
