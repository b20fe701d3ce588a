// A simple player for tests. It sees what a client sees, and plays by the same actions.
import { apply } from "../src/engine/action";
import { countLines, stackHeight } from "../src/engine/board";
import {
  type Action,
  type Board,
  copyGame,
  type Game,
  MAX_WIDTH,
  type Rules,
  type Tables,
} from "../src/engine/state";
import { step } from "../src/engine/step";

export interface Style {
  /** Keep the right column open and clear several lines at once, which is what sends garbage. */
  well?: boolean;
  /** The fewest lines that it likes to clear at once while it keeps the well. */
  least?: number;
  /** Allow for this many ticks of gravity after each action. */
  ticksPerAction?: number;
}

const TURNS: Action[][] = [[], ["cw"], ["ccw"], ["cw", "cw"]];
/** Above this height the well is given up, to survive. */
const WELL_HEIGHT_SHARE = 0.45;

/**
 * The actions that put the falling piece in a good place. They are only turns and single steps, and end with a
 * hard drop. Without a piece there are none.
 */
export function choosePlacement(
  board: Readonly<Board>,
  rules: Rules,
  tables: Tables,
  { well = true, least = 2, ticksPerAction = 0 }: Style = {},
): Action[] {
  if (!board.piece) return [];
  const ruleset = { rules, tables };
  const keepWell =
    well && stackHeight(board) < rules.height * WELL_HEIGHT_SHARE && countHoles(board, rules) === 0;
  let best = { worth: -Infinity, actions: ["hard"] as Action[] };

  const after = (game: Game, actions: Action[]) => {
    const next = copyGame(game);
    for (const action of actions) {
      apply(next, ruleset, action);
      for (let i = 0; i < ticksPerAction && action !== "hard"; i++) step(next, ruleset);
    }
    return next;
  };

  const start = { ...board, garbage: [], control: { ...board.control, actions: 0, dropped: false } };
  for (const turns of TURNS) {
    for (const way of ["left", "right"] as const) {
      const path = [...turns];
      for (let game = after(start, turns); game.piece && game.pieces === board.pieces; path.push(way)) {
        const worth = judge(after(game, ["hard"]), rules, keepWell, least);
        if (worth > best.worth) best = { worth, actions: [...path, "hard"] };
        const { x } = game.piece;
        game = after(game, [way]);
        if (game.piece?.x === x) break;
      }
    }
  }
  return best.actions;
}

function columnHeight({ cells }: Game, x: number, top: number): number {
  let height = top;
  while (height > 0 && !cells[(height - 1) * MAX_WIDTH + x]) height--;
  return height;
}

function columnHeights(game: Game, rules: Rules): number[] {
  const top = stackHeight(game);
  return Array.from({ length: rules.width }, (_, x) => columnHeight(game, x, top));
}

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

function countHoles(game: Game, rules: Rules): number {
  return sum(columnHeights(game, rules)) - game.cells.reduce((filled, kind) => filled + Math.sign(kind), 0);
}

/** How good a game is just after a lock. */
function judge(game: Game, rules: Rules, keepWell: boolean, least: number): number {
  if (game.end && game.end !== "finished") return -1e6;
  const heights = columnHeights(game, rules);
  const lines = countLines(game.last?.cleared ?? 0);
  const stack = keepWell ? heights.slice(0, -1) : heights;
  const bumps = sum(stack.slice(1).map((height, x) => Math.abs(height - stack[x])));
  const shape = -8 * countHoles(game, rules) - 1.2 * bumps - (game.last?.piece.y ?? 0);
  if (!keepWell) return shape + 4 * lines;
  const wellBlocked = (heights.at(-1) ?? 0) > 0;
  return shape + (lines >= least ? 5 * lines : -3 * lines) - (wellBlocked ? 7 : 0);
}
