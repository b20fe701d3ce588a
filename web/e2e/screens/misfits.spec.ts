import { expect, test } from "../support/fixtures";
import { untranslated, watchCanvas } from "../support/languages";
import { misfits } from "./misfits";

const LINE = "width: 40px; white-space: nowrap";
const PLACED = "position: absolute; top: 9px";

test("the proof finds text that is cut or overlaps, and passes what scrolls or is covered", async ({
  page,
}) => {
  await watchCanvas(page);
  await page.goto("about:blank");
  for (const [html, fault] of [
    [`<p style="${LINE}; overflow: hidden">far too long</p>`, /^clipped/],
    [`<button style="${LINE}">far too long</button>`, /^clipped/],
    [`<p style="height: 20px; overflow: hidden">one<br>two</p>`, /^clipped/],
    [`<input style="${LINE}" placeholder="far too long">`, /^clipped/],
    [`<p style="position: fixed; bottom: -40px">under the edge</p>`, /^clipped/],
    [`<p style="${PLACED}">one</p><p style="${PLACED}">two</p>`, /^overlapping/],
    [`<p style="${LINE}; overflow: auto">far too long</p>`],
    [`<p style="${LINE}; overflow: hidden; clip-path: inset(50%)"><b>far too long</b></p>`],
    [`<style>::placeholder { color: #0000 }</style><input style="${LINE}" placeholder="far too long">`],
    [`<p style="${PLACED}">one</p><p style="${PLACED}; background: #fff">two</p>`],
  ]) {
    await page.setContent(`<!doctype html>${html}`);
    expect(await page.evaluate(misfits), html).toEqual(fault ? [expect.stringMatching(fault)] : []);
  }
});

test("the proof finds English, and passes a room's code that holds a typed word", async ({ page }) => {
  await watchCanvas(page);
  await page.goto("about:blank");
  await page.setContent("<p>Ready</p><p>GG</p><p>KXGGTB</p>");
  expect(await untranslated(page, ["GG"])).toEqual(["Ready"]);
});
