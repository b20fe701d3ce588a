import { expect } from "@playwright/test";
import WebSocket from "ws";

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

  /** Waits until the latest message of a type passes a check, and returns it. */
  async next(type: string, check: (message) => boolean = () => true) {
    const arrived = () => type in this.last && check(this.last[type]);
    await expect.poll(arrived, { message: `waiting for "${type}"`, intervals: [20] }).toBe(true);
    return this.last[type];
  }

  ready() {
    this.send({ type: "ready", ready: true });
  }

  act(...actions: string[]) {
    this.send({ type: "input", seq: ++this.#seq, actions });
  }

  /** Waits for play to run, then stacks enough pieces in the middle to lose. */
  async topOut() {
    await this.next("room", (room) => room.phase === "playing");
    this.act(...Array(24).fill("hard"));
  }

  leave() {
    if (this.#socket.readyState === WebSocket.OPEN) this.send({ type: "leave" });
    this.#socket.close();
  }
}
