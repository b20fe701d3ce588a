import type { Page } from "@playwright/test";
import { type Board, LETTERS, MAX_WIDTH } from "../../src/engine/state";
import { applyFrame } from "../../src/net/frame";
import { until } from "./until";

/** What a page has been told over its WebSocket. Create it before the page opens the room. */
export class Frames {
  /** The latest JSON message of each type. A new round clears the result. */
  readonly last = Object.create(null);
  readonly boards = new Map<number, Board>();

  constructor(page: Page) {
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => this.#read(payload)));
  }

  #read(payload: string | Buffer) {
    if (typeof payload !== "string") return applyFrame(this.boards, payload);
    const message = JSON.parse(payload);
    this.last[message.type] = message;
    if (message.type !== "start") return;
    this.boards.clear();
    delete this.last.result;
  }

  /** The page's own board, as far as the server has confirmed it. */
  get own(): Board | undefined {
    return this.boards.get(this.last.start?.seat);
  }

  /** A board's locked cells in its visible rows, bottom first, like "IIII..GG.G". */
  rows(seat: number): string[] {
    const { width, height } = this.last.start.rules;
    const { cells } = this.boards.get(seat);
    const row = (y) => [...cells.subarray(y * MAX_WIDTH, y * MAX_WIDTH + width)].map((kind) => LETTERS[kind]);
    return Array.from({ length: height }, (_, y) => row(y).join(""));
  }

  until(check: () => unknown) {
    return until(check);
  }

  /** Waits for a round that is running, and for its boards. */
  untilPlaying() {
    return this.until(() => this.last.room?.phase === "playing" && !this.last.result && this.boards.size);
  }
}
