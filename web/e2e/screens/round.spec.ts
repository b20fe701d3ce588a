import type { WebSocketRoute } from "@playwright/test";
import { presetPrefs } from "../support/duel";
import { expect, WEIGHTLESS } from "../support/fixtures";
import { Player } from "../support/player";
import { expectPhase, wantFigures } from "../support/visit";
import { atBothSizes, test } from "./proof";
import {
  dialogsOf,
  getReady,
  LONG_NAME,
  NAMES,
  nameOf,
  press,
  shown,
  stackUp,
  unfoldTools,
  walkIn,
} from "./rooms";

const LINE = "Well played, that round stayed close from start until finish";

test.use({ typed: [...NAMES, LINE, "GG"] });

atBothSizes(() => {
  test("a duel that its host loses", async ({ page, proof, server, newOpponent }) => {
    const visit = dialogsOf(page, proof);
    const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 2 } });
    const ada = new Player(page);
    await walkIn(page, room.host_url);
    const rival = await newOpponent(room.code, LONG_NAME);
    await newOpponent(room.code, "Eve", { role: "spectator" });
    rival.ready();
    await getReady(page);
    await stackUp(rival);
    await expectPhase(page, "playing");
    await proof("duel-opening");
    await ada.playUntil((board) => board.pieces >= 8);
    for (const text of [LINE, "GG"]) rival.send({ type: "chat", text });
    await page.getByText("GG", { exact: true }).waitFor({ state: "attached" });
    await proof("duel");
    await page.locator(".composer input").focus();
    await proof("duel-chat");
    await page.keyboard.press("Escape");
    await visit("duel-leaving", "room.leave");
    await unfoldTools(page);
    await proof("duel-tools");
    await visit("duel-void", "host.voidRound");
    await unfoldTools(page);
    await visit("duel-score", "host.setScore");
    await press(page, "host.pause");
    await expectPhase(page, "paused");
    await proof("duel-paused");
    await press(page, "common.resume");

    await ada.topOut();
    await ada.frames.until(() => ada.frames.last.start.number === 2);
    await ada.topOut();
    await page.locator(".coach-picture .outlines").waitFor();
    await proof("verdict-lost");
    await expect(page.locator(".ready button")).toBeInViewport({ ratio: 1 });
    await press(page, "game.showFigures");
    await page.locator(".match-figures table").waitFor();
    await proof("verdict-lost-figures");
    await press(page, "game.backToLobby");
    await page.locator(".last-match").waitFor();
    await proof("lobby-after");
  });

  test("the break between rounds", async ({ page, proof, server, newOpponent }) => {
    await wantFigures(page);
    // The page never hears of the second round, so its break lasts.
    await page.routeWebSocket(/\/ws\//, (socket) => {
      let ended = false;
      socket.connectToServer().onMessage((data) => {
        const message = typeof data === "string" ? JSON.parse(data) : {};
        ended ||= message.type === "start" && message.number === 2;
        if (!ended || message.type === "pong") socket.send(data);
      });
    });
    const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 3, win_by_two: true } });
    await walkIn(page, room.url);
    const rival = await newOpponent(room.code, LONG_NAME);
    rival.ready();
    await getReady(page);
    await rival.topOut();
    await page.locator(".finale.brief table").waitFor();
    await proof("round-won");
  });

  test("teams with buttons and figures, on a bad line", async ({ page, proof, server, newOpponent }) => {
    await presetPrefs(page, { touch: "buttons", showFigures: true });
    let line: WebSocketRoute[] = [];
    let online = true;
    await page.routeWebSocket(/\/ws\//, (socket) => {
      if (online) line = [socket, socket.connectToServer()];
      else socket.close({ code: 4001 });
    });
    const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 4, teams: 2 } });
    await walkIn(page, room.url);
    const others = [];
    for (const name of [LONG_NAME, "Cleo", "Dov"]) others.push(await newOpponent(room.code, name));
    for (const other of others) other.ready();
    await getReady(page);
    await stackUp(...others);
    await expectPhase(page, "playing");
    await proof("teams");
    await others[0].topOut();
    await others[2].topOut();
    await page.locator(".finale table").waitFor();
    await proof("verdict-teams-figures");
    await press(page, "game.hideFigures");
    await proof("verdict-teams");

    for (const other of others) other.ready();
    await getReady(page);
    await expectPhase(page, "playing");
    others[0].drop();
    await page.locator(".absence").waitFor();
    await proof("teams-absence");
    online = false;
    for (const end of line) await end.close({ code: 4001 });
    await page.locator(".reconnecting").waitFor();
    await proof("reconnecting");
  });

  test("a crowd, being out of it, and its places", async ({ page, proof, server, newOpponent }) => {
    const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 12, targeting: "manual" } });
    const ada = new Player(page);
    await walkIn(page, room.url);
    const others = [];
    for (let i = 1; i < 12; i++) others.push(await newOpponent(room.code, i === 11 ? LONG_NAME : nameOf(i)));
    for (const other of others) other.ready();
    await getReady(page);
    await stackUp(...others);
    await others[0].topOut();
    await ada.playUntil((board) => board.pieces >= 6);
    await proof("crowd");
    await ada.topOut();
    await shown(page, "game.youAreOut");
    await proof("crowd-out");
    for (const other of others.slice(1, -1)) other.act(...Array(24).fill("hard"));
    await page.locator(".coach-tip .hint").waitFor();
    await proof("verdict-places");
    await press(page, "game.showFigures");
    await page.locator(".finale table").waitFor();
    await proof("verdict-places-figures");
  });

  test("a rated duel whose opponent never comes", async ({ page, proof, server, newOpponent }) => {
    await page.goto("/quick");
    const { code } = await (await newOpponent("quick", LONG_NAME)).next("matched");
    await shown(page, "quick.opponentFound");
    await proof("rated-waiting");
    await server.closeRoom(code);
    await shown(page, "quick.yourOpponentDidNotArrive");
    await proof("rated-no-show");
  });

  test("a rated duel", async ({ page, proof, newOpponent }) => {
    await wantFigures(page);
    await page.addInitScript(() => localStorage.setItem("rowfall.name", JSON.stringify({ value: "Ada" })));
    await page.goto("/quick");
    const { code, seat_key } = await (await newOpponent("quick", LONG_NAME)).next("matched");
    const rival = await newOpponent(code, LONG_NAME, { seat_key });
    await stackUp(rival);
    await expectPhase(page, "playing");
    await proof("rated-duel");
    rival.leave();
    await page.locator(".rating-change b").first().waitFor();
    await proof("verdict-rated-figures");
    await press(page, "game.hideFigures");
    await proof("verdict-rated");
  });
});
