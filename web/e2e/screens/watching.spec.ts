import { expect, WEIGHTLESS } from "../support/fixtures";
import { expectPhase } from "../support/visit";
import { atBothSizes, SIZES, speak, test } from "./proof";
import { LONG_NAME, NAMES, press, shown, stackUp, unfoldTools, walkIn } from "./rooms";

test.use({ typed: NAMES });

atBothSizes((size) => {
  test("a duel, for a watcher and on a stream", async ({
    page,
    proof,
    server,
    newOpponent,
    newPerson,
    locale,
  }) => {
    const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 2, spectator_delay: 1 } });
    const players = [await newOpponent(room.code, "Cleo"), await newOpponent(room.code, LONG_NAME)];
    const caster = await newPerson({ ...SIZES[size], locale });
    await speak(caster);
    await page.goto(room.watch_url);
    await caster.goto(`${room.watch_url}?caster`);
    const both = async (name: string, watcher: string, stream: string) => {
      await page.locator(watcher).waitFor();
      await proof(`watch-${name}`);
      await caster.locator(stream).waitFor();
      await proof(`caster-${name}`, caster);
    };
    await both("lobby", ".lobby", "[data-phase=lobby] h1");
    for (const player of players) player.ready();
    await stackUp(...players);
    await both("duel", "[data-phase=playing]", "[data-phase=playing]");
    await players[0].topOut();
    await players[0].next("start", ({ number }) => number === 2);
    await players[0].topOut();
    await both("verdict", ".round-log", ".winner-card");
  });

  test("a delayed broadcast that has yet to arrive", async ({ page, proof, server }) => {
    const room = await server.createRoom({ settings: { spectator_delay: 60 } });
    // The page gets its greeting, and the rest is held back.
    await page.routeWebSocket(/\/ws\//, (socket) =>
      socket.connectToServer().onMessage((message) => {
        if (/"type":"(welcome|you)"/.test(String(message))) socket.send(message);
      }),
    );
    await page.goto(room.watch_url);
    await shown(page, "room.broadcastIsOnItsWay");
    await proof("watch-delayed");
  });

  test("a crowd, for a host who could queue", async ({ page, proof, server, newOpponent }) => {
    const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 4 } });
    const players = [];
    for (const name of NAMES.slice(1, 5)) players.push(await newOpponent(room.code, name));
    await walkIn(page, room.host_url);
    for (const player of players) player.ready();
    await stackUp(...players);
    await expectPhase(page, "playing");
    await proof("watch-grid");
    await page.locator(".viewbar").getByRole("radio").last().check();
    await expect(page.locator(".stage")).toHaveAttribute("data-view", "follow");
    await unfoldTools(page);
    await proof("watch-leader");
    await press(page, "host.endMatch");
    await page.locator("dialog .danger").click();
    await page.locator(".lobby, .finale").waitFor();
    await proof("watch-ended");
  });
});
