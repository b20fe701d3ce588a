// The faces of a cell. Each is painted once, into a sheet of sprites.
import type { Skin } from "../prefs/schema";
import { type Context, card, vertical } from "./pen";
import { inset, type Rect } from "./rect";
import { fade, mix, WELL, WHITE } from "./theme";

interface Face {
  /** `shine` is 1 for a living cell, and less for a dead one. */
  paint(ctx: Context, whole: Rect, size: number, color: string, shine: number): void;
  /** The colour of a pattern that stands out on it. */
  ink: string;
}

/** The width of a cell's rim. */
export const rimOf = (size: number) => Math.max(1, Math.round(size / 13));

export const FACES: Record<Skin, Face> = {
  gloss: {
    ink: fade(WELL, 0.8),
    paint(ctx, whole, size, color, shine) {
      const lit = (light: number, shade: number) =>
        vertical(ctx, 0, whole.h, mix(color, WHITE, light * shine), color, mix(color, WELL, shade));
      card(ctx, whole, size / 9, lit(0.5, 0.42));
      card(ctx, inset(whole, rimOf(size)), size / 16, lit(0.14, 0.14));
      const dent = inset(whole, size * 0.24);
      const gleam = vertical(ctx, dent.y, dent.y + dent.h, fade(WELL, 0.13), fade(WHITE, 0.12 * shine));
      card(ctx, dent, size / 14, gleam);
    },
  },
  flat: {
    ink: fade(WELL, 0.8),
    paint: (ctx, whole, _size, color) => card(ctx, whole, 0, color),
  },
  neon: {
    ink: WHITE,
    paint(ctx, whole, size, color, shine) {
      const rim = rimOf(size);
      card(ctx, whole, size / 4, color);
      card(ctx, inset(whole, rim), size / 5, mix(color, WHITE, 0.55 * shine));
      card(ctx, inset(whole, rim * 1.7), size / 6, mix(color, WELL, 0.3));
      card(ctx, inset(whole, rim * 2.8), size / 8, mix(color, WELL, 0.58));
    },
  },
};
