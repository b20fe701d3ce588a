// Text and rounded boxes.
import { fit, LEADING } from "./fit";
import type { Rect } from "./rect";
import { TEXT } from "./theme";

export type Context = CanvasRenderingContext2D;

export interface Style {
  size: number;
  color?: string;
  align?: "left" | "center" | "right";
  /** In the system's face, which has every script, rather than the display face. */
  prose?: boolean;
  /** Wider text shrinks as far as `least`, wraps within a height of `depth`, and only then is cut. */
  max?: number;
  least?: number;
  depth?: number;
  /** The colour of an outline that lifts the text off a busy ground. */
  halo?: string;
}

const FONT = 'system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif';
const LEAST_SHARE = 0.5;
const MAX_FITTED = 1000;
const fitted = new Map<string, { lines: string[]; size: number; width: number; cut?: boolean }>();

globalThis.document?.fonts.addEventListener("loadingdone", () => fitted.clear());

function fontOf({ size, prose }: Style): string {
  const px = `${Math.max(1, Math.round(size))}px`;
  return prose ? `600 ${px} ${FONT}` : `700 ${px} Oxanium, ${FONT}`;
}

/** The lines that {@link write} would show, their size and their width. */
export function measure(ctx: Context, text: string, style: Style) {
  const size = Math.max(1, Math.round(style.size));
  const least = Math.min(size, Math.ceil(style.least ?? size * LEAST_SHARE));
  const width = Math.floor(style.max ?? Infinity);
  const depth = Math.floor(style.depth ?? 0);
  const key = `${size} ${least} ${style.prose} ${width} ${depth} ${text}`;
  let result = fitted.get(key);
  if (!result) {
    if (fitted.size >= MAX_FITTED) fitted.clear();
    const widthAt = (size: number) => {
      ctx.font = fontOf({ ...style, size });
      return (part: string) => ctx.measureText(part).width;
    };
    const shown = fit(text, { width, depth, size, least }, widthAt);
    result = { ...shown, width: Math.max(...shown.lines.map(widthAt(shown.size))) };
    fitted.set(key, result);
  }
  return result;
}

function dip(ctx: Context, style: Style) {
  ctx.font = fontOf(style);
  ctx.textAlign = style.align ?? "left";
  ctx.fillStyle = style.color ?? TEXT;
}

/** Capitals and digits are centred on y when their baseline is this far below it. */
const baseline = (y: number, style: Style) => Math.round(y + style.size * 0.36);

/** Writes text centred on y, and returns its width. */
export function write(ctx: Context, text: string, x: number, y: number, wanted: Style): number {
  const { lines, size, width } = measure(ctx, text, wanted);
  const style = { ...wanted, size };
  dip(ctx, style);
  let middle = y - ((lines.length - 1) * size * LEADING) / 2;
  for (const line of lines) {
    if (style.halo) {
      ctx.strokeStyle = style.halo;
      ctx.lineWidth = size * 0.16;
      ctx.lineJoin = "round";
      ctx.strokeText(line, x, baseline(middle, style));
    }
    ctx.fillText(line, x, baseline(middle, style));
    middle += size * LEADING;
  }
  return width;
}

/** Writes a number with digits of one width, which a canvas cannot ask of a font. It shrinks to fit. */
export function writeFigure(ctx: Context, figure: string, x: number, y: number, style: Style): number {
  const chars = [...figure];
  const advance = (char: string) => (/\d/.test(char) ? 0.6 : char === "%" ? 0.95 : 0.3);
  const ems = chars.reduce((sum, char) => sum + advance(char), 0);
  const size = Math.min(style.size, (style.max ?? Infinity) / ems);
  let at = x - ems * size * { left: 0, center: 0.5, right: 1 }[style.align ?? "left"];
  dip(ctx, { ...style, size, align: "center" });
  for (const char of chars) {
    ctx.fillText(char, at + (advance(char) * size) / 2, baseline(y, style));
    at += advance(char) * size;
  }
  return ems * size;
}

export function card(ctx: Context, { x, y, w, h }: Rect, radius: number, fill: string | CanvasGradient) {
  ctx.beginPath();
  ctx.roundRect(Math.round(x), Math.round(y), Math.round(w), Math.round(h), radius);
  ctx.fillStyle = fill;
  ctx.fill();
}

/** A blend between evenly spaced colours, from one height to another. */
export function vertical(ctx: Context, from: number, to: number, ...colors: string[]): CanvasGradient {
  const gradient = ctx.createLinearGradient(0, from, 0, to);
  for (const [i, color] of colors.entries()) gradient.addColorStop(i / (colors.length - 1), color);
  return gradient;
}

/** Blanks a canvas on the page, and gives it exactly one pixel for each of the screen's, so that nothing is resampled. */
export function resize(canvas: HTMLCanvasElement, width: number, height: number, ratio: number) {
  Object.assign(canvas, { width, height });
  Object.assign(canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
}

/** A blank canvas off the page. */
export function sheet(width: number, height: number): Context {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d") as Context;
}
