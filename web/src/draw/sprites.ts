import { GARBAGE, type Kind } from "../engine/state";
import { type Context, card, sheet } from "./pen";
import { inset } from "./rect";
import type { Look, Scene } from "./scene";
import { FACES, rimOf } from "./skins";
import { FALLING_TINT, fade, mix, PALETTES, WELL, WHITE } from "./theme";

const FINISHES = ["locked", "falling", "ghost", "dead"] as const;
export type Finish = (typeof FINISHES)[number];

type Easel = Pick<Scene, "ctx" | "look">;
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

/** By look, and then by the size of a cell. */
const atlases = new WeakMap<Look, Map<number, HTMLCanvasElement>>();

export const colorOf = ({ look }: Easel, kind: Kind) =>
  PALETTES[look.colorBlind ? "colorBlind" : "usual"][kind] ?? WELL;

/** Returns a function that draws cells of one size and finish. Those with detail are copied from a cached sheet. */
export function stamper(scene: Easel, size: number, finish: Finish): Stamp {
  if (size < MIN_DETAIL) return flatStamper(scene, size, finish);
  const atlas = atlasOf(scene, size);
  const row = FINISHES.indexOf(finish) * size;
  return (kind, x, y) => scene.ctx.drawImage(atlas, kind * size, row, size, size, x, y, size, size);
}

/** Filling a square is several times cheaper than copying one. */
function flatStamper(scene: Easel, size: number, finish: Finish): Stamp {
  const { ctx } = scene;
  const side = sideOf(size);
  let dipped: Kind | undefined;
  return (kind, x, y) => {
    if (kind !== dipped) {
      const color = tint(colorOf(scene, kind), finish);
      ctx.fillStyle = finish === "ghost" ? fade(color, scene.look.ghostStrength / 3) : color;
      dipped = kind;
    }
    ctx.fillRect(x, y, side, side);
  };
}

function atlasOf(scene: Easel, size: number): HTMLCanvasElement {
  const { look } = scene;
  const sizes = atlases.get(look) ?? new Map<number, HTMLCanvasElement>();
  const known = sizes.get(size);
  if (known) return known;
  const ctx = sheet((GARBAGE + 1) * size, FINISHES.length * size);
  for (const [row, finish] of FINISHES.entries()) {
    for (let kind = 1; kind <= GARBAGE; kind++) {
      ctx.setTransform(1, 0, 0, 1, kind * size, row * size);
      paintCell(ctx, size, colorOf(scene, kind), finish, look);
      if (look.colorBlind && finish !== "ghost") paintPattern(ctx, size, kind, FACES[look.blockSkin].ink);
    }
  }
  if (sizes.size >= MAX_ATLASES) sizes.clear();
  sizes.set(size, ctx.canvas);
  atlases.set(look, sizes);
  return ctx.canvas;
}

function tint(hue: string, finish: Finish): string {
  if (finish === "falling") return mix(hue, WHITE, FALLING_TINT);
  return finish === "dead" ? mix(hue, "#252b3a", 0.86) : hue;
}

/** A cell's side, less the seam between cells. */
const sideOf = (size: number) => (size < 6 ? size : size - Math.max(1, Math.round(size / 36)));

function paintCell(ctx: Context, size: number, hue: string, finish: Finish, look: Look) {
  const color = tint(hue, finish);
  const whole = { x: 0, y: 0, w: sideOf(size), h: sideOf(size) };
  if (finish !== "ghost")
    return FACES[look.blockSkin].paint(ctx, whole, size, color, finish === "dead" ? 0.25 : 1);

  const hollow = inset(whole, rimOf(size));
  card(ctx, whole, size / 9, fade(color, look.ghostStrength));
  ctx.clearRect(hollow.x, hollow.y, hollow.w, hollow.h);
  card(ctx, hollow, 0, fade(color, 0.28 * look.ghostStrength ** 3));
}

function paintPattern(ctx: Context, size: number, kind: Kind, ink: string) {
  ctx.scale(size / 10.2, size / 10.2);
  ctx.strokeStyle = ink;
  ctx.lineWidth = 1.1;
  ctx.lineCap = ctx.lineJoin = "round";
  ctx.stroke(new Path2D(PATTERNS[kind]));
}
