// Draws the home screen's icons, which are committed. Run it after a change here: node install/draw-icons.mjs
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { ICONS } from "./manifest.mjs";

const ACCENT = "#4de3c1";
/** The logo's last letter: a piece that has yet to land, over its outline. */
const CELLS = ["A.", "A.", "AA", "aa"];

/** A system cuts its own shape out of a full square, and may keep no more than a circle of four fifths. */
function svgOf({ size, purpose }) {
  const cell = purpose === "maskable" ? 15 : 18;
  const cells = CELLS.flatMap((row, y) =>
    [...row].map((kind, x) => {
      const side = cell * (kind === "a" ? 0.84 : 0.9);
      const place = `x="${50 + (x - 0.5) * cell - side / 2}" y="${50 + (y - 1.5) * cell - side / 2}"`;
      const outline = `fill-opacity=".12" stroke="${ACCENT}" stroke-opacity=".7" stroke-width="${cell * 0.06}"`;
      const rect = `<rect ${place} width="${side}" height="${side}" rx="${cell * 0.15}" fill="${ACCENT}"`;
      return { A: `${rect}/>`, a: `${rect} ${outline}/>` }[kind] ?? "";
    }),
  );
  const ground = `<rect width="100" height="100" rx="${purpose === "any" ? 20 : 0}" fill="#141925"/>`;
  return `<svg viewBox="0 0 100 100" width="${size}" height="${size}">${ground}${cells.join("")}</svg>`;
}

const browser = await chromium.launch({ executablePath: process.env.ROWFALL_CHROMIUM });
const page = await browser.newPage();
for (const icon of ICONS) {
  await page.setContent(svgOf(icon));
  await page
    .locator("svg")
    .screenshot({ path: join(import.meta.dirname, `${icon.name}.png`), omitBackground: true });
}
await browser.close();
