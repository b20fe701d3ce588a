import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Page } from "@playwright/test";
import { apply } from "../../src/engine/action";
import { type Action, type Board, copyGame, TICK_RATE } from "../../src/engine/state";
import { step } from "../../src/engine/step";
import { choosePlacement, type Style } from "../../test/player";
import { Frames } from "./frames";
import { tap } from "./keys";

/**
 * The server confirms a player's own moves late, so pieces are planned on a forecast: one at first, and twice as
 * many each time that the forecast came true, up to this many.
 */
const MAX_PIECES_PER_LOOK = 8;
const DROPS_PER_LOOK = 3;

/** Plays a page's seat with the default keys, choosing from its frames. Create it before the page opens the room. */
export class Player {
  readonly frames: Frames;

  /** `hands` carries out one piece's actions, if not the keyboard. */
  constructor(
    readonly page: Page,
    readonly hands = (actions: Action[]) => tap(page, ...actions),
  ) {
    this.frames = new Frames(page);
  }

  /** Plays sensibly until the confirmed board passes a check, or its game is over. */
  async playUntil(done: (board: Board) => unknown, style?: Style) {
    await this.frames.untilPlaying();
    const ruleset = this.frames.last.start;
    let reach = 1;
    while (!this.#over() && !done(this.frames.own)) {
      const forecast = { ...this.frames.own, ...copyGame(this.frames.own) };
      const before = forecast.pieces;
      const pieces = forecast.garbage.length > 0 ? 1 : reach;
      for (
        let i = 0;
        i < pieces && !this.#over() && forecast.piece && !forecast.end && !done(forecast);
        i++
      ) {
        const actions = choosePlacement(forecast, ruleset.rules, ruleset.tables, style);
        await this.#press(actions);
        for (const action of actions) while (!apply(forecast, ruleset, action)) step(forecast, ruleset);
      }
      await this.#confirmed(Math.max(forecast.pieces, before + 1));
      const foreseen = isDeepStrictEqual(forecast.cells, this.frames.own?.cells);
      reach = foreseen ? Math.min(2 * reach, MAX_PIECES_PER_LOOK) : 1;
    }
  }

  /** Drops pieces where they appear until the game is over. */
  async topOut() {
    await this.frames.untilPlaying();
    while (!this.#over()) {
      const before = this.frames.own.pieces;
      for (let i = 0; i < DROPS_PER_LOOK && !this.#over(); i++) await this.#press(["hard"]);
      await this.#confirmed(before + 1);
    }
  }

  #over() {
    return this.frames.last.result || this.frames.own.end;
  }

  /** Plays one piece. A tick takes one hard drop, so the next piece waits for another tick. */
  async #press(actions: Action[]) {
    await this.hands(actions);
    await sleep(1000 / TICK_RATE);
  }

  /** Waits for pieces to lock. A hard drop is ignored just after the timer has locked one, so it may not come. */
  async #confirmed(pieces: number) {
    const deadline = this.frames.own.tick + 120;
    await this.frames.until(
      () => this.#over() || this.frames.own.pieces >= pieces || this.frames.own.tick > deadline,
    );
  }
}
