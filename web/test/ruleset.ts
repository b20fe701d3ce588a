import { feed } from "../src/engine/spawn";
import { type Board, blankBoard, LETTERS, type Rules, type Ruleset } from "../src/engine/state";

/** Plain rules for tests that need a game and no server: a row of gravity in 50 ticks, and no kicks or rewards. */
export function plainRuleset(changes: Partial<Rules> = {}): Ruleset {
  const kicks = Array(4).fill(Array(4).fill([[0, 0]]));
  return {
    rules: {
      ...{ width: 10, height: 20, randomizer: "bag", previews: 5, hold: true, ghost: true, lock_out: false },
      ...{ kicks: "none", lock_delay: 30, lock_resets: 15, gravity: "fixed", gravity_rate: 20_000 },
      ...{
        spins: "none",
        scoring: "lines",
        attack: "plain",
        garbage_delay: 30,
        garbage_cap: 8,
        messiness: 0,
      },
      ...{ clutch: false, ramp_after: 0, ramp_growth: 0, late_after: 0, late_growth: 0, all_spins: false },
      ...{ surge_at: 0, perfect_chains: false, perfect_attack: 0, dig_bonus: 0, opening: 0 },
      ...{ goal_lines: 0, goal_seconds: 0, goal_garbage: 0 },
      ...changes,
    },
    tables: {
      ...{ kicks, kicks_i: kicks, level_gravity: [], base_attack: [], combo_bonus: [], combo_floor: [] },
      ...{ clear_points: [], perfect_points: [] },
    },
  };
}

/** An owner's board that has been dealt the given pieces. */
export function dealtBoard({ rules }: Ruleset, letters: string): Board {
  const board = blankBoard(true);
  for (const letter of letters) feed(board, rules, LETTERS.indexOf(letter));
  return board;
}
