import WebSocket from "ws";
import { until } from "./until";

/** A member of a room with no browser: it speaks JSON over a socket. */
export class Opponent {
  /** The latest message of each type. */
  readonly last = Object.create(null);
  readonly #socket: WebSocket;
  #seq = 0;

  constructor(url: string, join: object) {
    this.#socket = new WebSocket(url.replace(/^http/, "ws"));
    this.#socket.on("open", () => this.send({ type: "join", ...join }));
    this.#socket.on("error", (error) => {
      this.last.error = error;
    });
    this.#socket.on("message", (data) => {
      const message = JSON.parse(String(data));
      this.last[message.type] = message;
      if (message.type !== "start") return;
      this.#seq = 0;
      delete this.last.result;
    });
  }

  send(message: object) {
    this.#socket.send(JSON.stringify(message));
  }

  /** Returns the latest message of a type if it passes a check, or else the first to come that does. */
  async next(type: string, check: (message) => boolean = () => true) {
    let found: object | undefined;
    const look = () => {
      if (!found && type in this.last && check(this.last[type])) found = this.last[type];
    };
    look();
    this.#socket.on("message", look);
    await until(() => found, `"${type}" with ${check}`).finally(() => this.#socket.off("message", look));
    return found;
  }

  /** The room's clock, in ticks. */
  async clock(): Promise<number> {
    const id = (this.last.pong?.id ?? 0) + 1;
    this.send({ type: "ping", id });
    return (await this.next("pong", (pong) => pong.id === id)).clock;
  }

  ready() {
    this.send({ type: "ready", ready: true });
  }

  act(...actions: string[]) {
    this.send({ type: "input", seq: ++this.#seq, actions });
  }

  /** Waits for a round that is running. */
  untilPlaying() {
    return until(() => this.last.room?.phase === "playing" && !this.last.result);
  }

  /** Waits for play to run, then stacks enough pieces in the middle to lose. */
  async topOut() {
    await this.untilPlaying();
    this.act(...Array(24).fill("hard"));
  }

  /** Hangs up without leaving. */
  drop() {
    this.#socket.terminate();
  }

  leave() {
    if (this.#socket.readyState === WebSocket.OPEN) this.send({ type: "leave" });
    this.#socket.close();
  }
}
