export interface Rect {
  x: number;
  y: number;
  w: number;
  h: number;
}

export const inset = (r: Rect, by: number): Rect => ({
  x: r.x + by,
  y: r.y + by,
  w: r.w - 2 * by,
  h: r.h - 2 * by,
});

export const contains = (r: Rect, x: number, y: number) =>
  x >= r.x && x < r.x + r.w && y >= r.y && y < r.y + r.h;

export const center = (r: Rect) => ({ x: r.x + r.w / 2, y: r.y + r.h / 2 });

/** Cuts a rectangle into its left part, of the given width, and the rest. */
export const cutLeft = (r: Rect, w: number): [Rect, Rect] => [
  { ...r, w },
  { ...r, x: r.x + w, w: r.w - w },
];

/** Cuts a rectangle into its top part, of the given height, and the rest. */
export const cutTop = (r: Rect, h: number): [Rect, Rect] => [
  { ...r, h },
  { ...r, y: r.y + h, h: r.h - h },
];
