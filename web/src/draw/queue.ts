// The held piece and the previews.
import { cellsOf } from "../engine/piece";
import type { Kind } from "../engine/state";
import { say } from "../lang/say";
import { NARROW_COLUMN } from "./panel";
import { card, write } from "./pen";
import { center, type Rect } from "./rect";
import type { Scene, Subject } from "./scene";
import { stamper } from "./sprites";
import { DIM, PANEL } from "./theme";

/** A tray's width, its heading's height, and the height and cell size of a piece in it, in units. */
const WIDE = { width: 4.1, heading: 1, slot: 2.45, cell: 0.8 };
const NARROW = { width: 2.7, heading: 0.7, slot: 1.5, cell: 0.54 };

/** How far down the left column the hold tray reaches, in units. */
export const HOLD_DEPTH = WIDE.heading + WIDE.slot + 0.2;

/** The column to the left of the meter. */
export function leftColumn({ panel: { field, unit } }: Subject): Rect {
  return { x: field.x - (WIDE.width + 0.9) * unit, y: field.y, w: WIDE.width * unit, h: field.h };
}

/** The column of the previews, where there are wings. */
export function rightColumn({ panel: { field, unit } }: Subject): Rect {
  return { ...field, x: field.x + field.w + unit * 0.4, w: WIDE.width * unit };
}

export function paintQueue(scene: Scene, subject: Subject) {
  const { board, panel, track } = subject;
  const { field, unit } = panel;
  const { hold, previews } = scene.story.round.rules;
  const narrow = panel.form === "narrow";
  const shape = narrow ? NARROW : WIDE;
  const right = narrow ? field.x + field.w + unit * 0.3 : rightColumn(subject).x;

  const tray = (title: string, kinds: Kind[], x: number, y: number, spent: boolean, depth = Infinity) => {
    const slot = Math.min(shape.slot, (depth - shape.heading - 0.2) / kinds.length) * unit;
    const [w, top] = [shape.width * unit, y + shape.heading * unit];
    const h = top - y + kinds.length * slot + unit * 0.2;
    const paint = (inner: Scene) => {
      card(inner.ctx, { x, y, w, h }, unit * 0.25, PANEL);
      const size = Math.max(unit * shape.heading * 0.42, 8 * scene.ratio);
      write(inner.ctx, title, x + w / 2, y + shape.heading * unit * 0.6, {
        size,
        color: DIM,
        align: "center",
        max: w * 0.92,
      });
      for (const [i, kind] of kinds.entries()) {
        paintShape(inner, kind, { x, y: top + i * slot, w, h: slot }, Math.floor(shape.cell * unit), spent);
      }
    };
    const name = `${panel.seat} ${title}`;
    scene.pictures.draw(scene, { name, area: { x, y, w, h }, signature: `${kinds} ${spent}`, paint });
    return h / unit + 0.25;
  };

  const holdX = narrow ? right : leftColumn(subject).x;
  const taken = hold
    ? tray(say("stage.hold"), [board.hold], holdX, field.y, board.control.held || track.out)
    : 0;
  if (previews === 0) return;
  const coming = Array.from({ length: previews }, (_, i) => board.next[i] ?? 0);
  if (narrow)
    tray(say("stage.next"), coming, right, field.y + taken * unit, track.out, NARROW_COLUMN - taken - 0.2);
  else tray(say("stage.next"), coming, right, field.y, track.out);
}

function paintShape(scene: Scene, kind: Kind, space: Rect, cell: number, spent: boolean) {
  if (!kind || cell < 1) return;
  const cells = cellsOf({ kind, rot: 0, x: 0, y: 0 });
  const middle = (axis: 0 | 1) => {
    const values = cells.map((point) => point[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  };
  const left = Math.round(center(space).x - (middle(0) + 0.5) * cell);
  const top = Math.round(center(space).y + (middle(1) - 0.5) * cell);
  const stamp = stamper(scene, cell, "locked");
  scene.ctx.globalAlpha = spent ? 0.28 : 1;
  for (const [x, y] of cells) stamp(kind, left + x * cell, top - y * cell);
  scene.ctx.globalAlpha = 1;
}
