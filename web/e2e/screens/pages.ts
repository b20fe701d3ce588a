// What the proofs of the pages outside a room share: ways about a page in any language, and a past to show.
import type { Page } from "@playwright/test";
import type { Key } from "../../src/lang/areas";
import { Racer } from "../../test/racer";
import { expect } from "../support/fixtures";
import type { Server } from "../support/server";
import { word } from "./proof";

export const [ADA, BEN, CLEO, PROGRAM] = ["Ada Lovelace", "Benedikt", "Cleopatra", "Stacker"];
export const NAMES = [ADA, BEN, CLEO, PROGRAM];

export const CLUB = {
  name: "Northfield Games Club",
  notice: "Tournament Friday evening, upstairs. Bring headphones!",
};
export const CLUB_FLAGS = [`--name=${CLUB.name}`, `--notice=${CLUB.notice}`];

export const button = (page: Page, key: Key) => page.getByRole("button", { name: word(key) });
export const press = (page: Page, key: Key) => button(page, key).last().click();
export const choose = (page: Page, key: Key) => page.getByRole("radio", { name: word(key) }).check();
export const sees = (page: Page, key: Key) => page.getByText(word(key)).last().waitFor();

/** Waits until no part of the page stands in for an answer. */
export const loaded = (page: Page) => expect(page.getByText(word("common.loading"))).toHaveCount(0);

export async function open(page: Page, path: string, content: string) {
  await page.goto(path);
  await page.locator(content).first().waitFor();
  await loaded(page);
}

/** Presses a button, and waits for the dialog that it opens. */
export async function openDialog(page: Page, key: Key) {
  const dialogs = page.locator("dialog[open]");
  const before = await dialogs.count();
  await press(page, key);
  await expect(dialogs).toHaveCount(before + 1);
  await loaded(page);
}

export const closeDialog = (page: Page) => page.locator("dialog > header > button").last().click();

/** Finishes a solo run, and returns its player and its round. Unless the machine is very busy, it is held as too fast. */
export async function race(server: Server, name: string, settings: object, token?: string) {
  const { code } = await server.createRoom({ settings });
  const racer = new Racer(server.url, code, { name, token });
  racer.style = { well: false };
  racer.ready();
  const { round } = await racer.result;
  racer.leave();
  const read = () => fetch(`${server.url}/api/v1/rounds/${round}`);
  await expect.poll(async () => (await read()).status).toBe(200);
  const stored = await (await read()).json();
  return { ...racer.session.welcome.value, round, held: !!stored.held };
}

/** Races until a run waits for a moderator. */
export async function holdRun(server: Server, name: string, settings: object, token?: string) {
  let run = await race(server, name, settings, token);
  while (!run.held) run = await race(server, name, settings, run.token);
}
