import type { Page } from "@playwright/test";
import type { Presence } from "../../src/net/wire";
import { test as base, expect } from "./fixtures";
import { ADMIN_TOKEN, type Server } from "./server";

/** Posts to the API with a token, and returns its answer, if it has one. */
export async function post(server: Server, token: string | undefined, route: string, body?: object) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`${server.url}/api/v1/${route}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`POST ${route}: ${text}`);
  return text && JSON.parse(text);
}

export const operate = (server: Server, route: string, body?: object) =>
  post(server, ADMIN_TOKEN, `admin/${route}`, body);

const BEAT_MS = 5000;

interface Visitor {
  token: string;
  /** Sends a heartbeat out of turn. */
  beat(): Promise<Presence>;
}

interface Fixtures {
  /** Brings somebody without a browser, who stays until the test ends. */
  visitor(name: string, token?: string, program?: boolean): Promise<Visitor>;
}

export const test = base.extend<Fixtures>({
  visitor: async ({ server }, use) => {
    const timers = [];
    await use(async (name, given, program) => {
      const token = given ?? (await post(server, undefined, "guests")).token;
      const beat = () => post(server, token, "presence", { name, program });
      await beat();
      // One may be on its way as the server stops.
      timers.push(setInterval(() => beat().catch(() => {}), BEAT_MS));
      return { token, beat };
    });
    timers.forEach(clearInterval);
  },
});

export async function idOf(server: Server, token: string): Promise<string> {
  const headers = { Authorization: `Bearer ${token}` };
  return (await (await fetch(`${server.url}/api/v1/me/account`, { headers })).json()).id;
}

export const tokenOf = (page: Page): Promise<string> => page.evaluate(() => localStorage["rowfall.token"]);

/** Opens the home page under a name, as somebody who has played before, and waits for their identity. */
export async function comeHome(page: Page, server: Server, name: string) {
  await page.addInitScript((value) => {
    localStorage["rowfall.name"] ??= JSON.stringify({ value });
    localStorage["rowfall.newcomer"] ??= JSON.stringify({ value: false });
  }, name);
  await page.goto(server.url);
  await expect(page.getByLabel("Hide me")).toBeVisible();
}

/** The lines of the list of who is here. */
export const people = (page: Page) => page.getByRole("list", { name: "People" }).getByRole("listitem");
