// Reads boards back from the stage's canvas, as a player's eye would.
import type { Page } from "@playwright/test";
import { channels, FALLING_TINT, mix, PALETTES, WHITE } from "../../src/draw/theme";
import { LETTERS } from "../../src/engine/state";

/** A spot in a cell, as shares of its side, that has the cell's plain colour: inside the bevel, beside the pattern. */
export const PLAIN_SPOT = [0.16, 0.48];

const SWATCHES = Object.values(PALETTES).flatMap((palette) =>
  palette.flatMap((color, kind) => {
    const locked = { letter: LETTERS[kind], rgb: channels(color) };
    const falling = { letter: LETTERS[kind].toLowerCase(), rgb: channels(mix(color, WHITE, FALLING_TINT)) };
    return "IJLOSTZ".includes(locked.letter) ? [locked, falling] : [locked];
  }),
);

/** The letter of the nearest colour. */
export function letterOf(rgb: number[]): string {
  const distance = (swatch) => Math.hypot(...swatch.rgb.map((channel, i) => channel - rgb[i]));
  return SWATCHES.reduce((best, swatch) => (distance(swatch) < distance(best) ? swatch : best)).letter;
}

/** Runs in the page: the colour at one spot of each visible cell of a board, bottom row first. */
export function sampleField(summary: HTMLElement, [across, down]: number[]): number[][][] {
  const canvas = summary.closest(".stage").querySelector("canvas");
  const [x, y, w, h] = ["left", "top", "width", "height"].map((side) =>
    Math.round(Number.parseFloat(summary.style[side]) * devicePixelRatio),
  );
  const { data } = canvas.getContext("2d").getImageData(x, y, w, h);
  const columns = Number(summary.dataset.columns);
  const cell = w / columns;
  return Array.from({ length: h / cell }, (_, row) =>
    Array.from({ length: columns }, (_, column) => {
      const at = 4 * (Math.floor(h - (row + 1 - down) * cell) * w + Math.floor((column + across) * cell));
      return [...data.subarray(at, at + 3)];
    }),
  );
}

/** The colour at one spot of each visible cell of a seat's board, which must be drawn large. */
export function drawnColors(page: Page, seat: number, spot = PLAIN_SPOT): Promise<number[][][]> {
  return page.locator(`.stage [data-seat="${seat}"]`).evaluate(sampleField, spot);
}

/**
 * The visible rows of a living board, bottom first, like "IIII..GG.G", with the falling piece in lower case.
 * Effects tint cells for a moment, so poll until it matches.
 */
export async function drawnRows(page: Page, seat: number): Promise<string[]> {
  return (await drawnColors(page, seat)).map((row) => row.map(letterOf).join(""));
}

/** The same, without the falling piece. */
export async function lockedRows(page: Page, seat: number): Promise<string[]> {
  return (await drawnRows(page, seat)).map((row) => row.replace(/[a-z]/g, "."));
}

/** How many locked cells are drawn on a seat's board. */
export async function lockedCells(page: Page, seat = 0): Promise<number> {
  return (await drawnRows(page, seat)).join("").replace(/[^A-Z]/g, "").length;
}
