import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
} from "@playwright/test";
import { Opponent } from "./opponent";
import { Server } from "./server";

export { expect };

/** Whether to run the full form of the long tests. */
export const LONG = process.env.ROWFALL_LONG === "1";

/** Settings under which no piece lands by itself, however slow the machine. */
export const WEIGHTLESS = { gravity: "fixed", gravity_rate: 1000 };

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

async function collectFaults(context: BrowserContext, faults: string[]) {
  context.on("weberror", (fault) => faults.push(fault.error().stack ?? fault.error().message));
  await context.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => {
      reportError(new Error(`${event.violatedDirective} forbids ${event.blockedURI}`));
    });
  });
}

interface Fixtures {
  /** Uncaught errors and policy violations, in any page. One of them fails the test. */
  faults: string[];
  /** Opens the page of another person: it shares no storage with the rest. */
  newPerson(options?: BrowserContextOptions): Promise<Page>;
  /** Joins a room over a bare socket, with any further fields of the join message. */
  newOpponent(code: string, name: string, join?: object): Promise<Opponent>;
}

export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    async ({ browserName: _ }, use) => {
      const server = new Server();
      await server.start();
      await use(server);
      await server.dispose();
    },
    { scope: "worker" },
  ],

  baseURL: ({ server }, use) => use(server.url),

  faults: async ({ browserName: _ }, use) => {
    const faults = [];
    await use(faults);
    expect(faults).toEqual([]);
  },

  context: async ({ context, faults }, use) => {
    await collectFaults(context, faults);
    await use(context);
  },

  newPerson: async ({ browser, faults }, use) => {
    const contexts = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      await collectFaults(context, faults);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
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
