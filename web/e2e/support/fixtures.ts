import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
} from "@playwright/test";
import { Opponent } from "./opponent";
import { Server } from "./server";

export { LONG } from "../../test/long";
export { expect };

/** Settings under which no piece lands by itself, however slow the machine. */
export const WEIGHTLESS = { gravity: "fixed", gravity_rate: 1000 };

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Runs in the page: gives it about 15 frames a second. Without a GPU, drawing is most of what a round costs. */
function slowDownFrames() {
  const request = requestAnimationFrame;
  const waiting = new Map<number, FrameRequestCallback>();
  let [last, due] = [0, false];
  const frame = (time: number) => {
    due = false;
    for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(time);
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.requestAnimationFrame = (callback) => {
    if (!due) setTimeout(() => request(frame), 55);
    due = true;
    waiting.set(++last, callback);
    return last;
  };
}

async function prepare(context: BrowserContext, faults: string[], fullFrameRate: boolean) {
  if (!fullFrameRate) await context.addInitScript(slowDownFrames);
  context.on("weberror", (fault) => faults.push(fault.error().stack ?? fault.error().message));
  await context.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => {
      reportError(new Error(`${event.violatedDirective} forbids ${event.blockedURI}`));
    });
  });
}

/** A route's handler that is still fetching as its page closes would fail the test. */
const dropRoutes = (context: BrowserContext) =>
  Promise.all(context.pages().map((page) => page.unrouteAll({ behavior: "ignoreErrors" })));

interface Fixtures {
  /** Whether pages get every frame of the screen. */
  fullFrameRate: boolean;
  /** Whether the test stops and starts its server. */
  restartable: boolean;
  /** The server's binary, if it is not this checkout's. */
  binary: string | undefined;
  /** Further flags for the server. */
  flags: string[];
  /** The test's own, so that it meets no other test's rooms, bots, searches or records. */
  server: Server;
  /** Uncaught errors and policy violations, in any page. One of them fails the test. */
  faults: string[];
  /** Opens the page of another person: it shares no storage with the rest. */
  newPerson(options?: BrowserContextOptions): Promise<Page>;
  /** Joins a room over a bare socket, with any further fields of the join message. */
  newOpponent(code: string, name: string, join?: object): Promise<Opponent>;
}

export const test = base.extend<Fixtures>({
  fullFrameRate: [false, { option: true }],
  restartable: [false, { option: true }],
  binary: [undefined, { option: true }],

  flags: [[], { option: true }],

  server: ({ restartable, binary, flags }, use) => Server.lend(use, restartable, binary, flags),

  baseURL: ({ server }, use) => use(server.url),

  faults: async ({ browserName: _ }, use) => {
    const faults = [];
    await use(faults);
    expect(faults).toEqual([]);
  },

  context: async ({ context, faults, fullFrameRate }, use) => {
    await prepare(context, faults, fullFrameRate);
    await use(context);
    await dropRoutes(context);
  },

  newPerson: async ({ browser, faults, fullFrameRate }, use) => {
    const contexts = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      await prepare(context, faults, fullFrameRate);
      return context.newPage();
    });
    for (const context of contexts) {
      await dropRoutes(context);
      await context.close();
    }
  },

  newOpponent: async ({ server }, use) => {
    const opponents = [];
    await use(async (code, name, join) => {
      const opponent = new Opponent(`${server.url}/ws/${code}`, { name, ...join });
      opponents.push(opponent);
      await opponent.next("welcome");
      return opponent;
    });
    for (const opponent of opponents) opponent.leave();
  },
});
