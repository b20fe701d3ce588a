// A slow duel against somebody who does nothing, for trying input devices on.
import type { Page } from "@playwright/test";
import WebSocket from "ws";
import { Session } from "../../src/net/session";
import { test as base, expect } from "./fixtures";
import { enter, expectPhase, ready } from "./visit";

/** A piece takes minutes to fall by itself. */
const SLOW = { gravity: "fixed", gravity_rate: 1000, lock_delay: 120 };

/** Gives the first page that is loaded these preferences. */
export function presetPrefs(page: Page, prefs: object) {
  return page.addInitScript((text) => {
    localStorage["rowfall.prefs"] ??= text;
  }, JSON.stringify(prefs));
}

interface Duel {
  /** Enters the lobby, where the opponent is ready. */
  enter(): Promise<void>;
  /** Enters, gets ready by a click, and waits for play. */
  start(): Promise<void>;
  /** What the server says of the page's board. `side` is the wall that the piece is near, or "middle". */
  board(): { pieces: number; hold: number; end: string; x: number; y: number; rot: number; side: string };
  expect(board: object): Promise<void>;
}

export const test = base.extend<{ duel: Duel }>({
  // Chromium paints without a GPU here, so a smaller window makes a faster test.
  viewport: { width: 900, height: 640 },

  duel: async ({ page, server, newOpponent }, use) => {
    const { url, code } = await server.createRoom({ settings: SLOW });
    const join = { name: "Watcher", role: "spectator" } as const;
    const watcher = new Session({ url: `${server.url.replace("http", "ws")}/ws/${code}`, join, WebSocket });
    const duel: Duel = {
      async enter() {
        await enter(page, url, "Ada");
        (await newOpponent(code, "Grace")).ready();
      },
      async start() {
        await duel.enter();
        await ready(page);
        await expectPhase(page, "playing");
        await duel.expect({ pieces: 0, side: "middle" });
      },
      board() {
        const { piece, pieces, hold, end } = watcher.round.value?.board(0) ?? {};
        const side = piece && (piece.x <= 0 ? "left" : piece.x >= 6 ? "right" : "middle");
        return { ...piece, pieces, hold, end, side };
      },
      expect: (board) => expect.poll(duel.board, { intervals: [20] }).toMatchObject(board),
    };
    await use(duel);
    watcher.close();
  },
});
