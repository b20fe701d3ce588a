// Text and rounded boxes.
import type { Rect } from "./rect";
import { TEXT } from "./theme";

export type Context = CanvasRenderingContext2D;

export interface Style {
  size: number;
  color?: string;
  align?: "left" | "center" | "right";
  /** In the system's face, which has every script, rather than the display face. */
  prose?: boolean;
  /** Longer text is cut, and ends in an ellipsis. */
  max?: number;
  /** The colour of an outline that lifts the text off a busy ground. */
  halo?: string;
}

const FONT = 'system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif';
const MAX_FITTED = 1000;
const fitted = new Map<string, { text: string; width: number }>();

globalThis.document?.fonts.addEventListener("loadingdone", () => fitted.clear());

function fontOf({ size, prose }: Style): string {
  const px = `${Math.max(1, Math.round(size))}px`;
  return prose ? `600 ${px} ${FONT}` : `700 ${px} Oxanium, ${FONT}`;
}

/** Numbered names differ only at their ends. */
const NUMBERED = /^(.+?)(\s\(?\d{1,4}\)?)?$/su;

/** Cuts text to a width, never inside an emoji or between a letter and its accents. A number at its end stays. */
export function clip(text: string, max: number, widthOf: (text: string) => number): string {
  if (widthOf(text) <= max) return text;
  const [, words = "", number = ""] = NUMBERED.exec(text) ?? [];
  const parts = Intl.Segmenter ? [...new Intl.Segmenter().segment(words)].map((s) => s.segment) : [...words];
  while (parts.pop()) {
    const cut = `${parts.join("").trimEnd()}…${number.trim()}`;
    if (widthOf(cut) <= max) return cut;
  }
  return "";
}

/** The text as {@link write} would show it, and its width. */
export function measure(ctx: Context, text: string, style: Style) {
  const max = Math.floor(style.max ?? Infinity);
  const key = `${Math.round(style.size)} ${style.prose} ${max} ${text}`;
  let result = fitted.get(key);
  if (!result) {
    if (fitted.size >= MAX_FITTED) fitted.clear();
    ctx.font = fontOf(style);
    const shown = clip(text, max, (part) => ctx.measureText(part).width);
    result = { text: shown, width: ctx.measureText(shown).width };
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

/** Writes a line centred on y, and returns its width. */
export function write(ctx: Context, text: string, x: number, y: number, style: Style): number {
  const shown = measure(ctx, text, style);
  dip(ctx, style);
  if (style.halo) {
    ctx.strokeStyle = style.halo;
    ctx.lineWidth = style.size * 0.16;
    ctx.lineJoin = "round";
    ctx.strokeText(shown.text, x, baseline(y, style));
  }
  ctx.fillText(shown.text, x, baseline(y, style));
  return shown.width;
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
