// The geometry of one board and what surrounds it, in whole device pixels.
import type { Rules } from "../engine/state";
import type { Rect } from "./rect";

export type Size = Pick<Rules, "width" | "height">;

/** Hidden rows that are shown, so that a new piece is seen whole. */
const HEADROOM = 2;

/** The room around the field, in units. A unit is a twentieth of the field's height. */
const FORMS = {
  /** Hold and figures on the left, previews on the right. */
  full: { left: 5.1, right: 4.7, foot: 1.9, headroom: HEADROOM },
  /** The same with no name, and with one that can be read on a stream. */
  solo: { left: 5.1, right: 4.7, foot: 0.6, headroom: HEADROOM },
  cast: { left: 5.1, right: 4.7, foot: 3, headroom: HEADROOM },
  /** One thin column for both hold and previews, on an upright phone. */
  narrow: { left: 0.6, right: 3, foot: 1.5, headroom: HEADROOM },
  /** The field and a name. */
  plain: { left: 0.9, right: 0.6, foot: 3.2, headroom: HEADROOM },
  /** A small board with lines enough for any name, beside a phone's own. */
  titled: { left: 1, right: 0.6, foot: 8, headroom: 0 },
  /** One of a crowd, with a name or without. */
  named: { left: 1, right: 0.6, foot: 3.4, headroom: 0 },
  tiny: { left: 1, right: 0, foot: 1, headroom: 0 },
};

export type Form = keyof typeof FORMS;

export interface Panel {
  seat: number;
  form: Form;
  cell: number;
  unit: number;
  headroom: number;
  /** The visible rows. */
  field: Rect;
  /** Everything that belongs to the board. */
  box: Rect;
}

/** How far down the narrow form's column is taken by hold and previews, in units. */
export const NARROW_COLUMN = 12.2;

export const hasWings = ({ form }: Panel) => form === "full" || form === "solo" || form === "cast";
export const isSmall = ({ form }: Panel) => form === "titled" || form === "named" || form === "tiny";

/** A form's size in cells. */
export function extent(form: Form, size: Size) {
  const { left, right, foot, headroom } = FORMS[form];
  const unit = size.height / 20;
  return { w: size.width + (left + right) * unit, h: size.height + headroom + foot * unit };
}

/** The largest cell at which a form fits a space, not yet rounded. */
export function cellIn(form: Form, size: Size, w: number, h: number): number {
  const cells = extent(form, size);
  return Math.min(w / cells.w, h / cells.h);
}

/** Centres a board in a space, as large as fits unless a cell size is given. */
export function place(
  seat: number,
  form: Form,
  size: Size,
  space: Rect,
  limit = cellIn(form, size, space.w, space.h),
): Panel {
  const cell = Math.max(1, Math.floor(limit));
  const unit = (cell * size.height) / 20;
  const { left, headroom } = FORMS[form];
  const cells = extent(form, size);
  const [w, h] = [Math.floor(cells.w * cell), Math.floor(cells.h * cell)];
  const box = {
    x: Math.round(space.x + (space.w - w) / 2),
    y: Math.round(space.y + (space.h - h) / 2),
    w,
    h,
  };
  const field = {
    x: box.x + Math.floor(left * unit),
    y: box.y + headroom * cell,
    w: size.width * cell,
    h: size.height * cell,
  };
  return { seat, form, cell, unit, headroom, field, box };
}

/** Where a column starts, and where the top of a row is. */
export const columnX = (panel: Panel, x: number) => panel.field.x + x * panel.cell;
export const rowY = (panel: Panel, y: number) => panel.field.y + panel.field.h - (y + 1) * panel.cell;
