import { extent, type Form, type Panel, place, type Size } from "./panel";
import type { Rect } from "./rect";

/** The most boards that are drawn live; the server sends more than these at a lower rate. */
export const MAX_LARGE = 8;

/** Boards that share a space. */
export interface Group {
  seats: readonly number[];
  space: Rect;
}

/** The least height of a field, in CSS pixels, at which each form's text can be read. */
const LEGIBLE: Record<Form, number> = {
  cast: 320,
  full: 240,
  solo: 0,
  narrow: 0,
  plain: 130,
  titled: 60,
  named: 76,
  tiny: 0,
};

/** Hold and previews are worth a field that is smaller by this much. */
const WORTH_SIDES = 0.8;

/** The columns that give the largest cell, and that cell. */
function pack({ seats, space }: Group, form: Form, size: Size) {
  const cells = extent(form, size);
  let best = { columns: 1, cell: 0 };
  for (let rows = 1; rows <= seats.length; rows++) {
    const columns = Math.ceil(seats.length / rows);
    const cell = Math.floor(Math.min(space.w / columns / cells.w, space.h / rows / cells.h));
    if (cell > best.cell || rows === 1) best = { columns, cell };
  }
  return best;
}

/** Lays out groups of boards in rows, all at one size, in the richest of the forms that is legible. */
export function gallery(
  groups: readonly Group[],
  forms: readonly Form[],
  { size, ratio }: { size: Size; ratio: number },
  maxCell = Infinity,
): Panel[] {
  const filled = groups.filter((group) => group.seats.length > 0);
  const cellOf = (form: Form) =>
    Math.min(Math.floor(maxCell), ...filled.map((group) => pack(group, form, size).cell));
  const suits = (form: Form) =>
    cellOf(form) * size.height >= LEGIBLE[form] * ratio &&
    (form === "named" || cellOf(form) >= cellOf("plain") * WORTH_SIDES);
  const form = forms.find(suits) ?? "tiny";
  const cell = Math.max(1, cellOf(form));
  const cells = extent(form, size);

  return filled.flatMap((group) => {
    const { seats, space } = group;
    const { columns } = pack(group, form, size);
    const rows = Math.ceil(seats.length / columns);
    const w = Math.min(space.w / columns, cells.w * cell * 1.25);
    const h = Math.min(space.h / rows, cells.h * cell * 1.08);
    return seats.map((seat, i) => {
      const row = Math.floor(i / columns);
      const inRow = Math.min(columns, seats.length - row * columns);
      const x = space.x + (space.w - inRow * w) / 2 + (i % columns) * w;
      const y = space.y + (space.h - rows * h) / 2 + row * h;
      return place(seat, form, size, { x, y, w, h }, cell);
    });
  });
}
