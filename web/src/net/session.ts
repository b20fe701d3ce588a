import { batch, signal } from "@preact/signals";
import { say } from "../lang/say";
import { renameBots } from "./bots";
import { RoomClock } from "./clock";
import type { Command } from "./commands";
import type { Failure } from "./failure";
import { failureOf } from "./failure";
import { LiveRound } from "./live";
import { Pinger } from "./pinger";
import { Socket } from "./socket";
import type { ChatLine, Join, Result, Room, ServerMessage, Start, Welcome, You } from "./wire";
import { CLOSE_LEFT, type ClientMessage } from "./wire";

/** The version of the rules that src/engine plays by. */
export const RULES_VERSION = 2;
const MAX_CHAT_LINES = 200;
/** These errors announce the end of the connection, rather than refuse a command. */
const FAREWELLS: Failure["code"][] = ["kicked", "banned", "replaced", "room_closed"];

export type Status = "connecting" | "open" | "reconnecting" | "closed";

export interface SessionOptions {
  url: string;
  code?: string;
  join: Join;
  /** Stands in for the global one. */
  WebSocket?: typeof WebSocket;
}

/** One stay in a room, over as many connections as it takes. The signals are for reading only. */
export class Session {
  readonly status = signal<Status>("connecting");
  /** Why the server ended the session. */
  readonly failure = signal<Failure | null>(null);
  readonly welcome = signal<Welcome | null>(null);
  readonly you = signal<You | null>(null);
  readonly room = signal<Room | null>(null);
  /** It stays after its result, until the next round starts. */
  readonly round = signal<LiveRound | null>(null);
  readonly result = signal<Result | null>(null);
  readonly chat = signal<readonly ChatLine[]>([]);
  /** Each seat's round trip in milliseconds, or 0 for none. */
  readonly pings = signal<number[]>([]);
  /** The last command that was refused. */
  readonly notice = signal<Failure | null>(null);

  private readonly socket: Socket;
  private readonly clock = new RoomClock();
  private readonly pinger = new Pinger(this.clock, (id) => {
    if (this.write({ type: "ping", id })) this.socket.expectAnswer();
  });
  /** The last message, if it was an error: a close that follows is explained by it. */
  private lastError: Failure | null = null;
  /** The server forgets the focus when it restarts or a watcher reconnects, so each connection is told it. */
  private focus: Command | undefined;

  /** The room's, unless it was reached by a watch link. */
  readonly code?: string;

  constructor({ url, code, join, WebSocket }: SessionOptions) {
    this.code = code;
    this.socket = new Socket(
      url,
      {
        onOpen: () => this.join(join),
        onMessage: (data) => (typeof data === "string" ? this.onText(data) : this.onBinary(data)),
        onLost: () => this.onDisconnect("reconnecting"),
        onRefused: (code) => this.onRefused(code),
      },
      WebSocket,
    );
  }

  /** Sends a command, or gives notice that there is no connection. Commands are never sent late. */
  send(command: Command): void {
    if (command.type === "focus") this.focus = command;
    if (this.write(command) || command.type === "focus" || command.type === "leave") return;
    this.notice.value = {
      code: "offline",
      message: say("common.thereIsNoConnection"),
    };
  }

  /** Milliseconds until the room's clock reaches a value; 0 while the clock is not known. */
  msUntil(clock: number): number {
    const now = performance.now();
    return (this.clock.timeOf(clock) ?? now) - now;
  }

  /** Hangs up without leaving the room, which holds the seat for a while. */
  close(): void {
    this.socket.close();
    this.onDisconnect("closed");
  }

  private write(message: ClientMessage): boolean {
    return this.socket.send(JSON.stringify(message));
  }

  private join(join: Join): void {
    const token = this.welcome.peek()?.token ?? join.token;
    this.write({ type: "join", ...join, token, predicts: true, rules_version: RULES_VERSION });
    this.pinger.start();
  }

  private onDisconnect(status: Status): void {
    this.pinger.stop();
    this.round.peek()?.onDisconnect();
    this.lastError = null;
    this.status.value = status;
  }

  private onRefused(code: number): void {
    const unexplained: Failure =
      code === CLOSE_LEFT
        ? { code: "left", message: say("common.youHaveLeftRoom") }
        : { code: "closed", message: say("common.serverClosedConnectionCode", { code }) };
    batch(() => {
      this.failure.value = this.lastError ?? unexplained;
      this.onDisconnect("closed");
    });
  }

  private onBinary(data: ArrayBuffer): void {
    try {
      this.round.peek()?.onFrame(new Uint8Array(data));
    } catch (error) {
      console.error("Rejoining for fresh boards:", error);
      this.socket.reconnect();
    }
  }

  private onText(text: string): void {
    const message: ServerMessage = JSON.parse(text, renameBots);
    this.lastError = null;
    batch(() => this.onMessage(message));
  }

  private onMessage(message: ServerMessage): void {
    switch (message.type) {
      case "welcome":
        // The server may have restarted, and its clock with it.
        this.clock.reset();
        this.welcome.value = message;
        this.status.value = "open";
        if (this.focus) this.write(this.focus);
        break;
      case "you":
        this.you.value = message;
        break;
      case "room":
        this.round.peek()?.onRoom(message);
        this.room.value = message;
        break;
      case "start":
        this.onStart(message);
        break;
      case "result":
        if (this.round.peek()?.id === message.round) this.round.peek()?.onEnd(message.ticks);
        this.result.value = message;
        break;
      case "chat":
        this.onChat(message);
        break;
      case "pong":
        this.pinger.onPong(message);
        break;
      case "pings":
        this.pings.value = message.ms;
        break;
      case "error":
        this.onError(failureOf(message));
    }
  }

  /** A round that is announced again, after a reconnect, goes on with the inputs that it holds. */
  private onStart(start: Start): void {
    const known = this.round.peek();
    if (known?.id === start.round && known.seat === (start.seat ?? null)) return;
    const round = new LiveRound(start, this.clock, (input) => this.socket.send(input));
    const room = this.room.peek();
    if (room) round.onRoom(room);
    this.round.value = round;
    this.result.value = null;
  }

  /** A number can come again with another line, from a server that crashed and forgot the first. */
  private onChat({ n, from, name, text }: ChatLine): void {
    const lines = this.chat.peek();
    if (lines.some((line) => line.n === n && line.text === text)) return;
    this.chat.value = [...lines.filter((line) => line.n !== n), { n, from, name, text }].slice(
      -MAX_CHAT_LINES,
    );
  }

  private onError(error: Failure): void {
    this.lastError = error;
    if (this.status.peek() === "open" && !FAREWELLS.includes(error.code)) this.notice.value = error;
  }
}
