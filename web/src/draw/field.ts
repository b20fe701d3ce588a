// The well, its cells and its garbage meter.
import { ghostOf, stackHeight } from "../engine/board";
import { cellsOf } from "../engine/piece";
import { type Board, MAX_WIDTH, type Piece, type Rules } from "../engine/state";
import { columnX, isSmall, type Panel, rowY } from "./panel";
import { vertical } from "./pen";
import type { Scene, Subject } from "./scene";
import { isOwn, sideColor } from "./sides";
import { type Finish, stamper } from "./sprites";
import { AMBER, DANGER, EDGE, FRAME, fade, LINE, PANEL, WELL, WHITE } from "./theme";

/** Whether the stack, with the garbage that waits, fills four fifths of the field. */
const inDanger = (board: Readonly<Board>, rules: Rules) =>
  !board.end && stackHeight(board) + Math.min(board.pending, rules.garbage_cap) >= rules.height * 0.8;

/** The thickness of the frame around a field. */
export const edgeOf = ({ unit }: Panel) => Math.max(1, Math.round(unit / 14));

export function paintWell(scene: Scene, subject: Subject) {
  const { ctx, story, ratio } = scene;
  const { panel, board, track } = subject;
  const { x, y, w, h } = panel.field;
  const small = isSmall(panel);
  const danger = !small && inDanger(board, story.round.rules);
  const edge = edgeOf(panel);
  const meter =
    story.tracks.size > 1 || story.round.takesGarbage ? Math.max(1, Math.floor(panel.unit * 0.42)) : 0;
  const left = x - edge - (meter && !small ? meter + edge : 0);
  const color = track.out ? LINE : danger ? DANGER : (sideColor(story, track) ?? (small ? EDGE : FRAME));

  if (!small && isOwn(story, track)) paintOwnFrame(scene, panel, left, color);
  ctx.fillStyle = color;
  const lid = small ? edge : 0;
  ctx.fillRect(left, y - lid, x + w + edge - left, h + edge + lid);
  ctx.fillStyle = WELL;
  ctx.fillRect(x, y, w, h);
  // Where the margin is so thin that a meter would lie on the neighbour, it lies on the frame.
  const cramped = x - edge - meter < panel.box.x + edge;
  if (meter) paintMeter(scene, subject, x - meter - (cramped ? 0 : edge), meter);
  if (small) return;

  if (scene.overlay) {
    ctx.fillStyle = vertical(ctx, panel.box.y, y, fade(WELL, 0), fade(WELL, 0.85));
    ctx.fillRect(left, panel.box.y, x + w + edge - left, y - panel.box.y);
  }
  const hair = Math.max(1, Math.floor(ratio));
  ctx.fillStyle = fade(EDGE, scene.look.gridStrength ** 1.7);
  for (let at = panel.cell; at < w; at += panel.cell) ctx.fillRect(x + at - hair, y, hair, h);
  for (let at = 0; at < h; at += panel.cell) ctx.fillRect(x, y + at - hair, w, hair);
  if (danger) {
    const pulse = scene.calm ? 0 : Math.sin(scene.now / 170) * 0.06;
    ctx.fillStyle = vertical(ctx, y, y + h * 0.35, fade(DANGER, 0.2 + pulse), fade(DANGER, 0));
    ctx.fillRect(x, y, w, h * 0.35);
  }
}

/** The own board's frame is twice as thick as any other, and glows. */
function paintOwnFrame({ ctx }: Scene, panel: Panel, left: number, color: string) {
  const { x, y, w, h } = panel.field;
  const edge = edgeOf(panel);
  const right = x + w + edge;
  const band = (width: number, fill: string) => {
    ctx.fillStyle = fill;
    ctx.fillRect(left - width, y, width, h + edge);
    ctx.fillRect(right, y, width, h + edge);
    ctx.fillRect(left - width, y + h + edge, right - left + 2 * width, width);
  };
  band(edge * 2, fade(color, 0.25));
  band(edge, color);
}

/** One notch for each queued row, red from the bottom for those that will rise with the next lock. */
function paintMeter({ ctx, story }: Scene, { panel, board }: Subject, x: number, width: number) {
  const { cell, field } = panel;
  if (!isSmall(panel)) {
    ctx.fillStyle = PANEL;
    ctx.fillRect(x, field.y, width, field.h);
  }
  const rows = board.end ? 0 : Math.min(board.pending, story.round.rules.height);
  const gap = Math.floor(cell / 12);
  for (let row = 0; row < rows; row++) {
    ctx.fillStyle = row < board.due ? DANGER : AMBER;
    ctx.fillRect(x, rowY(panel, row) + gap, width, cell - gap);
  }
}

/** A hash of the locked cells. */
export function digestOf({ cells }: Readonly<Board>): number {
  let hash = 0;
  for (let i = 0; i < cells.length; i++) hash = (Math.imul(hash, 31) + (cells[i] ?? 0)) | 0;
  return hash;
}

export function paintStack(scene: Scene, { panel, board, track }: Subject) {
  const { rules } = scene.story.round;
  const stamp = stamper(scene, panel.cell, track.out ? "dead" : "locked");
  for (let y = 0; y < rules.height + panel.headroom; y++) {
    for (let x = 0; x < rules.width; x++) {
      const kind = board.cells[y * MAX_WIDTH + x];
      if (kind) stamp(kind, columnX(panel, x), rowY(panel, y));
    }
  }
}

export function paintFalling(scene: Scene, subject: Subject) {
  const { panel, board } = subject;
  const { rules } = scene.story.round;
  if (!board.piece) return;

  const ghost = rules.ghost && !isSmall(panel) && ghostOf(board, rules);
  if (ghost) paintPiece(scene, subject, ghost, "ghost");
  paintPiece(scene, subject, board.piece, "falling");
  if (board.control.timer > 0) paintLockDelay(scene, subject, board.piece);
}

function paintPiece(scene: Scene, { panel }: Subject, piece: Piece, finish: Finish) {
  const stamp = stamper(scene, panel.cell, finish);
  const top = scene.story.round.rules.height + panel.headroom;
  for (const [x, y] of cellsOf(piece)) {
    if (y < top) stamp(piece.kind, columnX(panel, x), rowY(panel, y));
  }
}

/** A grounded piece's edges whiten as its time runs out. */
function paintLockDelay({ ctx, story }: Scene, { panel, board }: Subject, piece: Piece) {
  const line = panel.cell / 11;
  const side = panel.cell - line * 1.3;
  ctx.strokeStyle = fade(WHITE, Math.min(1, board.control.timer / story.round.rules.lock_delay));
  ctx.lineWidth = line;
  for (const [x, y] of cellsOf(piece)) {
    ctx.strokeRect(columnX(panel, x) + line / 2, rowY(panel, y) + line / 2, side, side);
  }
}
