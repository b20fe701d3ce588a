import { fits, slide } from "./board";
import { type Turn, turned } from "./kicks";
import { lock } from "./lock";
import { descend, steer } from "./movement";
import { moved } from "./piece";
import { spawn } from "./spawn";
import { type Action, FIELD_ROWS, type Game, type Piece, type Rules, type Ruleset, UNTWISTED } from "./state";

const MAX_ACTIONS_PER_TICK = 32;
const SOFT_DROP_POINTS = 1;
const HARD_DROP_POINTS = 2;

/**
 * Takes an action in the open tick. A tick takes at most 32 actions and one hard drop: past that, this
 * changes nothing and returns false, and the action should wait for the next tick.
 */
export function apply(game: Game, ruleset: Ruleset, action: Action): boolean {
  const { rules } = ruleset;
  const { piece, control } = game;
  if (!piece) return true;
  if (control.actions === MAX_ACTIONS_PER_TICK || (action === "hard" && control.dropped)) return false;
  control.actions++;
  switch (action) {
    case "left":
    case "right":
      shift(game, rules, moved(piece, action === "left" ? -1 : 1, 0));
      break;
    case "left_wall":
    case "right_wall":
      shift(game, rules, slide(game, rules, piece, action === "left_wall" ? -1 : 1, 0));
      break;
    case "cw":
    case "ccw":
    case "flip":
      turn(game, ruleset, piece, action);
      break;
    case "soft":
    case "sonic":
      drop(game, rules, action === "soft" ? 1 : FIELD_ROWS, SOFT_DROP_POINTS);
      break;
    case "hard":
      control.dropped = true;
      drop(game, rules, FIELD_ROWS, HARD_DROP_POINTS);
      lock(game, ruleset);
      break;
    case "hold":
      hold(game, rules, piece);
  }
  return true;
}

function shift(game: Game, rules: Rules, to: Piece): void {
  if (to.x !== game.piece?.x && fits(game, rules, to)) steer(game, rules, to, UNTWISTED);
}

function turn(game: Game, ruleset: Ruleset, piece: Piece, way: Turn): void {
  const to = turned(game, ruleset, piece, way);
  if (!to) return;
  // Otherwise kicks could keep a piece in the air for ever.
  if (to.piece.y > piece.y) game.control.touched = true;
  steer(game, ruleset.rules, to.piece, to.twist);
}

function drop(game: Game, rules: Rules, limit: number, pointsPerRow: number): void {
  const rows = descend(game, rules, limit);
  if (rules.scoring === "guideline") game.score += rows * pointsPerRow;
}

function hold(game: Game, rules: Rules, piece: Piece): void {
  if (!rules.hold || game.control.held) return;
  const kind = game.hold || game.next.shift();
  game.hold = piece.kind;
  game.control.held = true;
  spawn(game, rules, kind);
}
