import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { Frames } from "./support/frames";
import { expectAccessible, shot } from "./support/inspect";
import { lockedCells } from "./support/pixels";
import { enter, expectPhase, ready } from "./support/visit";

const seats = (page) => page.getByRole("list", { name: "Seats" });

test("a second tab can join as another player, watch, or take over the seat", async ({
  page,
  context,
  server,
}) => {
  const room = await server.createRoom();
  await enter(page, room.host_url, "Ada");
  expect(page.url()).toBe(room.url);

  async function anotherTab(choice: string) {
    const tab = await context.newPage();
    await tab.goto(room.url);
    await tab.getByRole("button", { name: choice }).click();
    return tab;
  }

  const guest = await anotherTab("Join as another player");
  await guest.getByLabel("Your name").fill("Ben");
  await guest.keyboard.press("Enter");
  await expect(seats(page)).toContainText(/Ada.*You.*Ben/);
  await expect(seats(guest)).toBeVisible();
  await guest.reload();
  await expect(seats(guest)).toContainText(/Ada.*Ben.*You/);

  const watcher = await anotherTab("Watch");
  await expect(watcher.getByRole("button", { name: "Queue for a seat" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "1 watching" })).toBeVisible();

  const taker = await anotherTab("Take over the seat");
  await expect(seats(taker)).toContainText(/Ada.*You.*Ben/);
  await expect(page.getByRole("heading", { name: "You are playing in another tab" })).toBeVisible();

  await page.reload();
  await expect(page.getByRole("heading", { name: "This room is open in another tab" })).toBeVisible();
  await shot(page, "second-tab");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Take over the seat" }).click();
  await taker.getByRole("button", { name: "Use this tab" }).click();
  await expect(seats(taker)).toContainText(/Ada.*You.*Ben/);
  await expect(page.getByRole("button", { name: "Use this tab" })).toBeVisible();
});

test("a public room is listed live, and asks for its password once", async ({ page, newPerson }) => {
  const ben = await newPerson();
  await ben.goto("/");
  await ben.getByLabel("Your name").fill("Ben");

  await page.goto("/");
  await page.getByLabel("Your name").fill("Keeper");
  await page.getByRole("button", { name: "Create a room" }).click();
  await page.getByLabel("Seats").fill("5");
  await page.getByRole("radio", { name: "Public" }).check();
  await page.getByLabel("Password, if").fill("open sesame");
  await shot(page, "create");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expectPhase(page, "lobby");

  const listing = ben.getByRole("region", { name: "Public rooms" }).getByRole("listitem");
  await expect(listing).toContainText("Keeper1 of 5 seats");
  await expect(listing.getByRole("img", { name: "Needs a password" })).toBeVisible();
  await shot(ben, "home");
  await expectAccessible(ben);
  await listing.getByRole("button", { name: "Join Keeper" }).click();
  await ben.getByLabel("Password").fill("open barley");
  await ben.keyboard.press("Enter");
  await expect(ben.getByRole("alert")).toContainText("password");
  await shot(ben, "password");
  await expectAccessible(ben);
  await ben.getByLabel("Password").fill("open sesame");
  await ben.keyboard.press("Enter");
  await expect(seats(page)).toContainText(/Keeper.*Ben/);

  await expect(seats(ben)).toBeVisible();
  await ben.reload();
  await expect(seats(ben)).toContainText(/Ben.*You/);
  expect(await ben.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("sesame");
});

test("a code joins however it is typed, and so does a whole link", async ({ page, server }) => {
  const { code, url } = await server.createRoom();
  await page.goto("/");
  const field = page.getByLabel("Room code or link");
  await field.fill("nonsense");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText("6 letters and digits");

  for (const text of [` ${code.slice(0, 3)}-${code.slice(3)} `.toLowerCase(), url]) {
    await field.fill(text);
    await field.press("Enter");
    await expectPhase(page, "lobby");
    expect(page.url()).toBe(url);
    await page.goBack();
  }
});

test("names are shown as text, and an invisible one is refused", async ({ page, server, newOpponent }) => {
  const names = ["<img src=x>", "ليلى", "山田 🎮"];
  const room = await server.createRoom({ settings: { seats: 8 } });
  await page.goto(room.url);
  await page.getByLabel("Your name").fill("\u200b\u202e");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText(/name/i);
  await page.getByLabel("Your name").fill("\u202eAda");
  await page.keyboard.press("Enter");
  await expectPhase(page, "lobby");

  for (const name of names) await newOpponent(room.code, name);
  await expect.poll(() => seats(page).locator("bdi").allTextContents()).toEqual(["Ada", ...names]);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a spectator queues, and gets the seat that comes free", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom({ settings: { auto_start: 300 } });
  const ben = await newOpponent(room.code, "Ben");
  await newOpponent(room.code, "Cleo");
  await enter(page, room.url, "Ada", "Watch");
  await expect(page.getByText(/Starts in (300|2\d\d)/)).toBeVisible();
  await page.getByRole("button", { name: "Queue for a seat" }).click();
  await expect(page.getByText("You are number 1 in the queue")).toBeVisible();
  await expectAccessible(page);

  ben.leave();
  await expect(seats(page)).toContainText(/Ada.*You/);
  await page.getByRole("button", { name: "Stand up" }).click();
  await expect(page.getByRole("button", { name: "Take a seat" })).toBeVisible();
});

test("the warm-up board plays without troubling the room", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom({ settings: WEIGHTLESS });
  const frames = new Frames(page);
  await enter(page, room.url, "Ada");
  await page.getByRole("button", { name: "Warm up" }).click();
  const locked = () => lockedCells(page);
  await expect.poll(locked).toBe(0);
  await page.keyboard.press("Space");
  await expect.poll(locked).toBe(4);
  await shot(page, "warm-up");
  expect(frames.last.room.players).toMatchObject([{ ready: false }]);

  (await newOpponent(room.code, "Ben")).ready();
  await page.keyboard.press("Enter");
  await frames.untilPlaying();
  await expect.poll(locked).toBe(0);
});

test("an invite from loopback names the LAN address, and says so", async ({ page, server }) => {
  const info = { version: "test", url: "http://lan.test:8080", lan: true, configured: false };
  await page.route("**/api/v1/server", (route) => route.fulfill({ json: info }));
  const room = await server.createRoom();
  await enter(page, room.url, "Ada");
  await expect(page.getByLabel("Invite link")).toHaveValue(`${info.url}/r/${room.code}`);
  await expect(page.getByText("this computer's LAN address")).toBeVisible();
});

test("on plain http the invite can be copied and scanned, and a round played", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: WEIGHTLESS });
  const frames = new Frames(page);
  await enter(page, room.url.replace("127.0.0.1", "lan.test"), "Ada");
  expect(await page.evaluate(() => [isSecureContext, "clipboard" in navigator])).toEqual([false, false]);

  await page.getByRole("button", { name: "Copy link" }).click();
  const chat = page.getByRole("textbox", { name: /chat|message/i });
  await chat.press("ControlOrMeta+V");
  await expect(chat).toHaveValue(page.url());

  await page.getByRole("button", { name: "QR and more" }).click();
  await expect(page.getByRole("img", { name: "QR code" }).locator("path")).toHaveAttribute("d", /^M3 3h/);
  await shot(page, "qr");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  (await newOpponent(room.code, "Ben")).ready();
  await ready(page);
  await frames.untilPlaying();
  await expectPhase(page, "playing");
  await page.keyboard.press("Space");
  await frames.until(() => frames.own.pieces === 1);
});
