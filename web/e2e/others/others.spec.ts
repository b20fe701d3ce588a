// One visit, from the home page to a replay, in the engines of Firefox and Safari.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/fixtures";
import { letterOf, PLAIN_SPOT, sampleField } from "../support/pixels";
import type { Browser } from "./browser";
import { firefox } from "./firefox";
import { webkit } from "./webkit";

/** Runs in the page: the middle of the last control that starts with a text, once nothing covers it. */
function findControl(body: HTMLElement, name: string) {
  const control = [...body.querySelectorAll("button, a, label, input")].findLast((element) =>
    (element.getAttribute("aria-label") ?? element.textContent).trim().startsWith(name),
  );
  control?.scrollIntoView({ block: "nearest" });
  const box = control?.getBoundingClientRect();
  const point = box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  const still = document.getAnimations().every(({ playState }) => playState !== "running");
  return point && still && control.contains(document.elementFromPoint(...point)) ? point : null;
}

/** What a person does with a browser. */
function visitor(browser: Browser, engine: string) {
  const text = (selector = "body") => browser.on(selector, (element) => element.textContent);
  return {
    sees: (words: string | RegExp, selector?: string) =>
      expect.poll(async () => (await text(selector)) ?? "").toMatch(words),
    inPhase: (phase: string) =>
      expect.poll(() => browser.on("[data-phase]", (room) => room.dataset.phase)).toBe(phase),
    async press(name: string) {
      let point: number[] | null;
      await expect
        .poll(async () => (point = await browser.on("body", findControl, name)), name)
        .not.toBeNull();
      await browser.click(...point);
    },
    seesLocked: (board: string, cells: number) =>
      expect
        .poll(async () => {
          const colors = await browser.on(board, sampleField, PLAIN_SPOT);
          return colors
            ?.flat()
            .map(letterOf)
            .join("")
            .replace(/[^A-Z]/g, "").length;
        })
        .toBe(cells),
    async shot(name: string) {
      const folder = process.env.ROWFALL_SHOTS;
      if (folder) writeFileSync(join(folder, `${engine}-${name}.png`), await browser.screenshot());
    },
  };
}

/** Runs in the page: keeps back what its sockets send from now on, or lets it all go. */
function holdSending(_: HTMLElement, hold: boolean) {
  const { prototype } = WebSocket;
  if (!hold) return void globalThis.release();
  const [{ send }, held] = [prototype, []];
  prototype.send = function (data) {
    held.push(() => send.call(this, data));
  };
  globalThis.release = () => {
    prototype.send = send;
    for (const go of held) go();
  };
}

const OWN = "[data-own]";

async function visit(browser: Browser, engine: string, server, newOpponent) {
  const { sees, inPhase, press, seesLocked, shot } = visitor(browser, engine);
  const slow = { gravity: "fixed", gravity_rate: 1000, countdown: 1 };

  await browser.open(server.url);
  await sees("Play a bot");
  await browser.on("body", () => {
    addEventListener("error", ({ message }) => sessionStorage.setItem("fault", message));
  });
  await shot("home");

  await test.step("settings", async () => {
    await press("Settings");
    await press("Keys");
    await press("Add a key for Hard drop");
    await sees("Press a key for Hard drop");
    await browser.type("k");
    await sees("K is now Hard drop");
    await browser.type("k");
    await seesLocked(`dialog ${OWN}`, 4);
    await shot("settings");
    await press("Close");
  });

  await test.step("a room is created", async () => {
    await press("Create a room");
    await sees("Create a room", "dialog");
    await press("Create");
    await inPhase("lobby");
    await sees("Waiting for players");
    await shot("lobby");
    await press("Leave");
  });

  const room = await server.createRoom({ settings: slow });
  const ben = await newOpponent(room.code, "Ben");
  const serverLocks = (n: number) =>
    ben.next("frame", ({ boards }) => boards.some(({ seat, pieces }) => seat === 1 && pieces === n));

  await test.step("a room is joined by its code", async () => {
    await press("Room code or link");
    await browser.type(room.code.toLowerCase());
    await press("Join");
    await sees("Ben", "main");
    await press("Ready");
    await ben.next("room", ({ players }) => players[1]?.ready);
  });

  await test.step("a toast is as tall as its words", async () => {
    await press("Message");
    await browser.type("\u200b");
    await press("Send");
    await sees("visible character", ".toasts");
    expect(await browser.on(".toasts p", (toast) => toast.offsetHeight)).toBeLessThan(80);
    await shot("toast");
  });

  await test.step("a drop shows before the server hears of it, and the server agrees", async () => {
    ben.ready();
    await inPhase("playing");
    await seesLocked(OWN, 0);
    await browser.on("body", holdSending, true);
    await browser.type("xk");
    await seesLocked(OWN, 4);
    await Promise.all([serverLocks(1), browser.on("body", holdSending, false)]);
    await shot("duel");
  });

  await test.step("a reload comes back to the game", async () => {
    await browser.reload();
    await inPhase("playing");
    await seesLocked(OWN, 4);
    await Promise.all([serverLocks(2), browser.type("k")]);
    await seesLocked(OWN, 8);
    await ben.topOut();
    await sees("You win", "h1");
    await shot("result");
  });

  await test.step("the replay plays to its end", async () => {
    await browser.open(`${server.url}/replay/${ben.last.result.round}`);
    await press("4×");
    await seesLocked('[data-seat="1"]', 8);
    await shot("replay");
  });
  expect(await browser.on("body", () => sessionStorage.getItem("fault"))).toBeNull();
}

for (const [engine, launch] of Object.entries({ firefox, webkit })) {
  test(`a visit in ${engine}`, async ({ server, newOpponent }) => {
    test.skip(!launch && !process.env.CI, "It is not installed: run make setup.");
    const browser = await launch();
    try {
      await visit(browser, engine, server, newOpponent);
    } finally {
      await browser.close();
    }
  });
}
