import type { Page } from "@playwright/test";
import { expect, PHONE, test, WEIGHTLESS } from "./support/fixtures";
import { Frames } from "./support/frames";
import { fieldOf } from "./support/hosting";
import { shot } from "./support/inspect";
import { enter, expectPhase, ready } from "./support/visit";

const box = (page: Page) => page.getByLabel("Message", { exact: true });
const lines = (page: Page) => page.getByRole("log").locator("p");

/** Sends a line many times over, before the page can hear any answer. */
const flood = (page: Page, text: string) =>
  box(page).evaluate(async (input: HTMLInputElement, text) => {
    for (let i = 0; i < 8; i++) {
      input.value = text;
      // Each await lets the page render.
      await input.dispatchEvent(new Event("input"));
      await input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    }
  }, text);

test("chat in the lobby", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom();
  const ben = await newOpponent(room.code, "بن", { host_key: room.host_key });
  const markup = '<img src="x"> <b>bold</b> &amp;';
  for (const text of [markup, "مرحبا بالجميع!", "w".repeat(300)]) ben.send({ type: "chat", text });
  await ben.next("chat", ({ n }) => n === 3);

  await test.step("a latecomer reads the history, as text", async () => {
    await enter(page, room.url, "Ada");
    await expect(lines(page)).toHaveText([`بن ${markup}`, "بن مرحبا بالجميع!", /w{300}/]);
    const [name, text] = await lines(page).nth(1).locator("bdi").all();
    expect((await name.boundingBox()).x).toBeLessThan((await text.boundingBox()).x);
    expect(await page.getByRole("log").evaluate((log) => log.scrollWidth - log.clientWidth)).toBe(0);
  });

  await test.step("the Enter that confirms an input method's candidate sends nothing", async () => {
    await box(page).focus();
    const browser = await page.context().newCDPSession(page);
    await browser.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
    const enterKey = { type: "rawKeyDown", key: "Enter", code: "Enter" } as const;
    await browser.send("Input.dispatchKeyEvent", { ...enterKey, windowsVirtualKeyCode: 13 });
    await browser.send("Input.insertText", { text: "日本" });
    // Emulates Safari, whose key event follows the end of the composition.
    await browser.send("Input.dispatchKeyEvent", { ...enterKey, windowsVirtualKeyCode: 229 });
    await expect(box(page)).toHaveValue("日本");
    await page.keyboard.press("Enter");
    expect(await ben.next("chat", ({ name }) => name === "Ada")).toMatchObject({ n: 4, text: "日本" });
    await expect(page.getByRole("button", { name: /^Ready/ })).toBeVisible();
  });

  await test.step("a line stops at 300 characters", async () => {
    await page.keyboard.insertText("x".repeat(320));
    await expect(box(page)).toHaveValue("x".repeat(300));
  });

  await test.step("a line that comes too fast is handed back", async () => {
    const notice = page.getByRole("region", { name: "Chat" }).getByText("You are chatting too fast");
    await flood(page, "good luck");
    await expect(notice).toBeVisible();
    await expect(box(page)).toHaveValue("good luck");
    await expect(lines(page).last()).toBeInViewport();
    await shot(page, "chat");
  });

  await test.step("somebody who is muted is told so", async () => {
    ben.send({ type: "mute", member: ben.last.chat.from, muted: true });
    await expect(box(page)).toBeDisabled();
    await expect(page.getByRole("region", { name: "Chat" })).toContainText("The host has muted you");
  });
});

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`chat in play leaves the board alone, on a ${device}`, async ({ server, newOpponent, newPerson }) => {
    const room = await server.createRoom({ settings: WEIGHTLESS });
    const page = await newPerson(options);
    const frames = new Frames(page);
    await enter(page, room.host_url, "Ada");
    const ben = await newOpponent(room.code, "Ben");
    ben.ready();
    await ready(page);
    await expectPhase(page, "playing");
    const field = await fieldOf(page, 0);

    ben.send({ type: "chat", text: "a long line of chat ".repeat(12) });
    await expect(lines(page)).toHaveCount(1);
    await shot(page, `chat-play-${device}`);
    await page.keyboard.press("KeyT");
    await page.keyboard.type("z x c");
    await shot(page, `chat-typing-${device}`);
    const chat = await page.getByRole("region", { name: "Chat" }).boundingBox();
    expect(chat.y + chat.height).toBeLessThanOrEqual(field.y);
    expect(await fieldOf(page, 0)).toEqual(field);

    await page.keyboard.press("Enter");
    await expect(lines(page).last()).toHaveText("Ada z x c");
    await expect(lines(page).last()).toBeInViewport();
    // The keys steer again, and those that were typed did not.
    await page.keyboard.press("Space");
    await frames.until(() => frames.own.pieces > 0);
    expect(frames.own).toMatchObject({ pieces: 1, hold: 0 });
  });
}
