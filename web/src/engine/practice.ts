import { apply } from "./action";
import type { Round } from "./round";
import { feed } from "./spawn";
import { blankBoard, GARBAGE, type Kind, type Rules, type Tables, TICK_RATE } from "./state";
import { step } from "./step";

/** A longer gap between frames means that nobody was looking, and is not played. */
const MAX_CATCH_UP_TICKS = 15;

/** Deals endless pieces. Nothing depends on a practice board, so its pieces need no seed. */
export function* pieces(rules: Rules): Generator<Kind, never> {
  for (;;) {
    const bag = Array.from({ length: GARBAGE - 1 }, (_, i) => i + 1);
    do yield* bag.splice(Math.floor(Math.random() * bag.length), 1);
    while (rules.randomizer === "bag" && bag.length > 0);
  }
}

/** Returns a round's `advance`, which calls tick for each that has passed. Time starts with its first call. */
export function ticker(tick: () => void): (time: number) => void {
  let clock: number | undefined;
  return (time) => {
    const now = Math.floor((time * TICK_RATE) / 1000);
    clock = Math.max(clock ?? now, now - MAX_CATCH_UP_TICKS);
    for (; clock < now; clock++) tick();
  };
}

export const endless = (rules: Rules): Rules => ({
  ...rules,
  goal_lines: 0,
  goal_seconds: 0,
  goal_garbage: 0,
});

/** A local, endless board. It starts afresh when it tops out. */
export function createPractice(roomRules: Rules, tables: Tables, name = ""): Round {
  const rules = endless(roomRules);
  const ruleset = { rules, tables };
  let board = blankBoard(true);
  let dealer = pieces(rules);

  function deal(): void {
    if (board.end) {
      board = blankBoard(true);
      dealer = pieces(rules);
    }
    while (board.next.length <= rules.previews) feed(board, rules, dealer.next().value);
  }

  function tick(): void {
    step(board, ruleset);
    deal();
  }

  const advance = ticker(tick);
  deal();
  return {
    ...ruleset,
    players: [{ seat: 0, id: "", name, wins: 0 }],
    seat: 0,
    get tick() {
      return board.tick;
    },
    board: (seat) => (seat === 0 ? board : undefined),
    startsIn: () => 0,
    advance,
    act(action, time) {
      advance(time);
      while (!apply(board, ruleset, action)) tick();
      deal();
    },
  };
}
