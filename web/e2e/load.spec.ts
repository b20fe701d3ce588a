import type { Page, Request } from "@playwright/test";
import { expect, PHONE, test } from "./support/fixtures";
import { shot } from "./support/inspect";
import { LANGUAGES } from "./support/languages";
import { enter } from "./support/visit";

const MAX_FIRST_LOAD_BYTES = 80_000;

/** Opens a page, and returns all that it fetches until it rests. */
async function firstLoad(page: Page, url: string): Promise<Request[]> {
  const requests: Request[] = [];
  page.on("request", (request) => requests.push(request));
  await page.goto(url);
  await expect(page.locator("main .primary").first()).toBeVisible();
  await page.waitForLoadState("networkidle");
  return requests.filter((request) => !request.url().includes("/api/"));
}

for (const language of LANGUAGES) {
  for (const entry of ["the home page", "an invite link"]) {
    test(`${entry} in ${language} is small, cached and from one host`, async ({ newPerson, server }) => {
      const page = await newPerson({ locale: language });
      const url = entry === "the home page" ? server.url : (await server.createRoom()).url;
      const requests = await firstLoad(page, url);
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      const words = requests.map((request) => request.url()).filter((url) => url.includes("/words-"));
      expect(words).toEqual([expect.stringContaining(`/words-${language}-first-`)]);

      let bytes = 0;
      for (const request of requests) {
        expect(new URL(request.url()).origin).toBe(server.url);
        const caching = await (await request.response()).headerValue("Cache-Control");
        expect(caching).toMatch(request.isNavigationRequest() ? /no-cache/ : /immutable/);
        bytes += (await request.sizes()).responseBodySize;
      }
      test.info().annotations.push({ type: "first load", description: `${bytes} bytes` });
      expect(bytes).toBeGreaterThan(0);
      expect(bytes).toBeLessThanOrEqual(MAX_FIRST_LOAD_BYTES);
    });
  }
}

test("the room is fetched at the first sign of life, so that play waits for no file", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByRole("button", { name: "Play a bot" })).toBeVisible();
  // The page listens for signs of life from just after its first frame.
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
  const pending = new Set();
  page.on("request", (request) => request.url().includes("/assets/") && pending.add(request));
  page.on("requestfinished", (request) => pending.delete(request));
  const [code] = await Promise.all([
    page.waitForRequest("**/assets/deferred-*.js"),
    page.waitForResponse("**/assets/words-*"),
    page.mouse.move(10, 10),
  ]);
  // Nothing is pending for a moment between a script and those that it imports.
  await page.evaluate(`import("${code.url()}").then(() => {})`);
  await expect.poll(() => pending.size).toBe(0);
  await page.route("**/assets/*", (route) => route.abort());
  await page.getByRole("button", { name: "Play a bot" }).click();
  await expect(page.locator(".room")).toHaveAttribute("data-phase", "playing");
});

test("the bundled packages' licences are passed on", async ({ page }) => {
  await page.goto("/");
  const licences = await page.request.get(await page.locator("link[rel=license]").getAttribute("href"));
  expect(await licences.text()).toContain("SIL OPEN FONT LICENSE Version 1.1");
});

test("the home page and a lobby fit a phone's width", async ({ newPerson, server, newOpponent }) => {
  const page = await newPerson(PHONE);
  const tooWide = () =>
    page.evaluate((width) => {
      const boxes = [...document.querySelectorAll("main *, header *")];
      return boxes.filter((box) => box.getBoundingClientRect().right > width).map((box) => box.outerHTML);
    }, PHONE.viewport.width);

  await page.goto(server.url);
  await expect(page.getByRole("button", { name: "Play a bot" })).toBeVisible();
  await shot(page, "phone-home");
  expect(await tooWide()).toEqual([]);

  const room = await server.createRoom({ settings: { seats: 4, teams: 2 } });
  await enter(page, room.host_url, "Ada");
  await newOpponent(room.code, "W".repeat(16));
  await expect(page.getByText("W".repeat(16))).toBeVisible();
  await shot(page, "phone-lobby");
  expect(await tooWide()).toEqual([]);
  await expect(page.getByRole("button", { name: "Ready" })).toBeInViewport();
});
