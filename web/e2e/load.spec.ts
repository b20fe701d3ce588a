import { expect, PHONE, test } from "./support/fixtures";
import { shot } from "./support/inspect";
import { enter } from "./support/visit";

const MAX_FIRST_LOAD_BYTES = 80_000;

test("the first load is small, cached and from one host", async ({ page, server }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await page.goto("/");
  await expect(page.getByRole("button", { name: "Play a bot" })).toBeVisible();
  await page.evaluate(() => document.fonts.ready);

  let bytes = 0;
  for (const request of requests.filter((request) => !request.url().includes("/api/"))) {
    expect(new URL(request.url()).origin).toBe(server.url);
    const caching = await (await request.response()).headerValue("Cache-Control");
    expect(caching).toMatch(request.isNavigationRequest() ? /no-cache/ : /immutable/);
    bytes += (await request.sizes()).responseBodySize;
  }
  test.info().annotations.push({ type: "first load", description: `${bytes} bytes` });
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(MAX_FIRST_LOAD_BYTES);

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
  await expect(page.getByText("WWW")).toBeVisible();
  await shot(page, "phone-lobby");
  expect(await tooWide()).toEqual([]);
  await expect(page.getByRole("button", { name: "Ready" })).toBeInViewport();
});
