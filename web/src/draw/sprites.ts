import { GARBAGE, type Kind } from "../engine/state";
import { type Context, card, sheet, vertical } from "./pen";
import type { Scene } from "./scene";
import { FALLING_TINT, fade, mix, PALETTES, WELL, WHITE } from "./theme";

const FINISHES = ["locked", "falling", "ghost", "dead"] as const;
export type Finish = (typeof FINISHES)[number];

type Stamp = (kind: Kind, x: number, y: number) => void;

/** Below this many pixels a cell is a flat square. */
const MIN_DETAIL = 9;
const MAX_ATLASES = 24;

/** A mark for each piece, as a path in a box of 10 by 10. */
const PATTERNS = [
  "",
  "M3 5h4",
  "M5 3v4",
  "M3 7l4-4",
  "M7 5a2 2 0 1 0-4 0a2 2 0 1 0 4 0",
  "M3 5h4M5 3v4",
  "M3 6.8h4L5 3.2z",
  "M3 3l4 4M7 3l-4 4",
];

const atlases = new Map<number, HTMLCanvasElement>();

export const colorOf = ({ colorBlind }: Scene, kind: Kind) =>
  PALETTES[colorBlind ? "colorBlind" : "usual"][kind] ?? WELL;

/** Returns a function that draws cells of one size and finish. Those with detail are copied from a cached sheet. */
export function stamper(scene: Scene, size: number, finish: Finish): Stamp {
  if (size < MIN_DETAIL) return flatStamper(scene, size, finish);
  const atlas = atlasOf(scene, size);
  const row = FINISHES.indexOf(finish) * size;
  return (kind, x, y) => scene.ctx.drawImage(atlas, kind * size, row, size, size, x, y, size, size);
}

/** Filling a square is several times cheaper than copying one. */
function flatStamper(scene: Scene, size: number, finish: Finish): Stamp {
  const { ctx } = scene;
  const side = sideOf(size);
  let dipped: Kind | undefined;
  return (kind, x, y) => {
    if (kind !== dipped) {
      const color = tint(colorOf(scene, kind), finish);
      ctx.fillStyle = finish === "ghost" ? fade(color, 0.25) : color;
      dipped = kind;
    }
    ctx.fillRect(x, y, side, side);
  };
}

function atlasOf(scene: Scene, size: number): HTMLCanvasElement {
  const key = scene.colorBlind ? -size : size;
  const known = atlases.get(key);
  if (known) return known;
  const ctx = sheet((GARBAGE + 1) * size, FINISHES.length * size);
  for (const [row, finish] of FINISHES.entries()) {
    for (let kind = 1; kind <= GARBAGE; kind++) {
      ctx.setTransform(1, 0, 0, 1, kind * size, row * size);
      paintCell(ctx, size, colorOf(scene, kind), finish);
      if (scene.colorBlind && finish !== "ghost") paintPattern(ctx, size, kind);
    }
  }
  if (atlases.size >= MAX_ATLASES) atlases.clear();
  atlases.set(key, ctx.canvas);
  return ctx.canvas;
}

function tint(hue: string, finish: Finish): string {
  if (finish === "falling") return mix(hue, WHITE, FALLING_TINT);
  return finish === "dead" ? mix(hue, "#252b3a", 0.86) : hue;
}

/** A cell's side, less the seam between cells. */
const sideOf = (size: number) => (size < 6 ? size : size - Math.max(1, Math.round(size / 36)));

function paintCell(ctx: Context, size: number, hue: string, finish: Finish) {
  const color = tint(hue, finish);
  const side = sideOf(size);
  const edge = Math.max(1, Math.round(size / 13));
  const face = { x: edge, y: edge, w: side - 2 * edge, h: side - 2 * edge };
  const whole = { x: 0, y: 0, w: side, h: side };
  const shine = finish === "dead" ? 0.25 : 1;

  if (finish === "ghost") {
    card(ctx, whole, size / 9, fade(color, 0.75));
    ctx.clearRect(face.x, face.y, face.w, face.h);
    card(ctx, face, 0, fade(color, 0.12));
  } else {
    card(
      ctx,
      whole,
      size / 9,
      vertical(ctx, 0, side, mix(color, WHITE, 0.5 * shine), color, mix(color, WELL, 0.42)),
    );
    card(
      ctx,
      face,
      size / 16,
      vertical(ctx, 0, side, mix(color, WHITE, 0.14 * shine), color, mix(color, WELL, 0.14)),
    );
    const gloss = { x: size * 0.24, y: size * 0.24, w: side - size * 0.48, h: side - size * 0.48 };
    card(
      ctx,
      gloss,
      size / 14,
      vertical(ctx, gloss.y, side - gloss.y, fade(WELL, 0.13), fade(WHITE, 0.12 * shine)),
    );
  }
}

function paintPattern(ctx: Context, size: number, kind: Kind) {
  ctx.scale(size / 10.2, size / 10.2);
  ctx.strokeStyle = fade(WELL, 0.8);
  ctx.lineWidth = 1.1;
  ctx.lineCap = ctx.lineJoin = "round";
  ctx.stroke(new Path2D(PATTERNS[kind]));
}
