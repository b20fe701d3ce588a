import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { button } from "./support/hosting";
import { shot } from "./support/inspect";
import type { Server } from "./support/server";
import * as cup from "./support/tournament";

const PHONE = { width: 360, height: 740 };
const PROJECTOR = { width: 1920, height: 1080 };

const nameOf = (seed: number) => `${["Brisk Otter", "Kit", "Lucky Heron of Hull"][seed % 3]} ${seed}`;

/** Starts a tournament through the API, and gives the first `decided` matches to their first sides. */
async function stage(server: Server, terms: object, size: number, decided: number) {
  let key = "";
  const api = async (route: string, body?: object) => {
    const response = await fetch(`${server.url}/api/v1/tournaments${route}`, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", "Rowfall-Key": key },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.json();
  };
  const entrants = Array.from({ length: size }, (_, i) => ({ name: nameOf(i + 1) }));
  const { id, organiser_key } = await api("", { name: "Winter Open", entrants, ...terms });
  key = organiser_key;
  await api(`/${id}/start`, {});
  for (let i = 0; i < decided; i++) {
    const match = (await api(`/${id}`)).matches.find(({ state }) => state !== "over");
    await api(`/${id}/matches/${match.id}`, {
      winner: match.entrants[0],
      score: [2, i % 2],
      undoes: [match.id],
    });
  }
  return `${server.url}/t/${id}`;
}

/** The number of cards that lie over another. */
const collisions = (page: Page) =>
  page.locator(".match-card, .stage-head").evaluateAll((cards) => {
    // A scrolled bracket passes under its headings.
    document.querySelector(".bracket")?.scrollTo(0, 0);
    const boxes = cards.map((card) => card.getBoundingClientRect());
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b))).length;
  });

for (const [format, size, decided, more] of [
  ["single_elimination", 13, 7, { third_place: true }],
  ["single_elimination", 256, 0, {}],
  ["double_elimination", 8, 8, {}],
  ["double_elimination", 24, 20, {}],
  ["double_elimination", 256, 3, {}],
  ["round_robin", 7, 7, {}],
  ["round_robin", 64, 0, {}],
  ["swiss", 11, 7, {}],
  ["swiss", 256, 3, {}],
] as const) {
  test(`${format} of ${size} fits a phone and a projector`, async ({ page, server }) => {
    const url = await stage(server, { format, ...more }, size, decided);
    for (const viewport of [PHONE, PROJECTOR]) {
      await page.setViewportSize(viewport);
      await page.goto(url);
      await expect(page.locator(".match-card").first()).toBeVisible();
      expect([await cup.overhang(page), await collisions(page)]).toEqual([0, 0]);

      await page.getByLabel("Follow an entrant").selectOption(nameOf(size - 1));
      await expect(page.locator(".match-card[data-followed=true]").first()).toContainText(nameOf(size - 1));
      if (size > 16) await expect(page.locator(".match-card[data-followed=true]").first()).toBeInViewport();
      await shot(page, `bracket-${format}-${size}-${viewport.width}`);
    }
    if (size <= 16) {
      for (const card of await page.locator(".match-card").all())
        await expect(card).toBeInViewport({ ratio: 1 });
    }
  });
}

test("a large bracket can be cut to its last rounds, or read a round at a time", async ({ page, server }) => {
  await page.goto(await stage(server, { format: "single_elimination" }, 40, 0));
  const cards = page.locator(".match-card");
  await expect(cards).toHaveCount(39);
  await page.getByLabel("Rounds shown").selectOption("From the last 8");
  await expect(cards).toHaveCount(7);
  await cup.view(page, "Rounds");
  await expect(cards).toHaveCount(8);
  await button(page, "Previous round").click();
  await expect(cards).toHaveText([/Final, match 39/]);
});
