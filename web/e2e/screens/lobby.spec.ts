import { expect } from "../support/fixtures";
import { atBothSizes, test, word } from "./proof";
import {
  dialogsOf,
  dismiss,
  getReady,
  LONG_NAME,
  NAMES,
  nameOf,
  press,
  TITLE,
  unfoldTools,
  walkIn,
} from "./rooms";

const LINE = "Good luck everybody, hope your long pieces come when needed";

test.use({ typed: [...NAMES, TITLE, LINE, "Finals", "GL"] });

atBothSizes((size) => {
  test("a host's lobby, its dialogs and its settings", async ({ page, proof, server, newOpponent }) => {
    const visit = dialogsOf(page, proof);
    const room = await server.createRoom({ title: TITLE, settings: { first_to: 3, countdown: 10 } });
    await walkIn(page, room.host_url);
    await proof("lobby-alone");
    await visit("lobby-invite", "lobby.qrAndMore");

    const rival = await newOpponent(room.code, LONG_NAME);
    await newOpponent(room.code, "Eve", { role: "spectator" });
    rival.ready();
    rival.send({ type: "chat", text: LINE });
    await page.getByText(LINE).scrollIntoViewIfNeeded();
    await proof("lobby-chat");
    await press(page, "common.warmUp");
    await page.locator("[data-own]").waitFor();
    await proof("lobby-warm-up");
    await press(page, "lobby.stop");

    await visit("member", page.locator(".seat").last().getByRole("button"), async () => {
      await visit("member-ban", "host.banByAddress");
    });
    await unfoldTools(page);
    await proof("lobby-tools");
    await press(page, "common.roomSettings");
    await page.locator(".setting-groups").waitFor();
    for (const name of ["match", "rules", "access", "people", "saved"] as const) {
      await page.getByRole("radio", { name: word(`rules.${name}`) }).check();
      if (name === "saved") {
        await page.getByLabel(word("rules.nameOfSet")).fill("Finals");
        await press(page, "rules.save");
      }
      await proof(`room-settings-${name}`);
      if (name === "access") await visit("room-settings-revoke", "rules.revokeWatchLink");
    }
    await dismiss(page);
    await page.keyboard.press("Escape");

    rival.send({ type: "chat", text: "GL" });
    await getReady(page);
    await page.locator(".duel-intro").waitFor();
    await proof("intro");
  });

  test("lobbies of teams, of 24 and of reserved seats", async ({ page, proof, server, newOpponent }) => {
    const teams = await server.createRoom({ settings: { seats: 6, teams: 2 } });
    const host = await newOpponent(teams.code, LONG_NAME, { host_key: teams.host_key });
    (await newOpponent(teams.code, "Cleo", { program: true })).ready();
    host.send({ type: "add_bot", level: 3 });
    await walkIn(page, teams.url);
    await expect(page.locator(".seat:not(.vacant)")).toHaveCount(4);
    await proof("lobby-teams");
    await press(page, "common.roomSettings");
    await page.getByRole("radio", { name: word("rules.rules") }).check();
    await page.locator(".preset-note").waitFor();
    await proof("room-settings-guest");

    const full = await server.createRoom({ settings: { seats: 24 } });
    await walkIn(page, full.host_url);
    for (let i = 1; i < 24; i++) {
      const player = await newOpponent(full.code, i === 5 ? LONG_NAME : nameOf(i));
      if (i % 2) player.ready();
    }
    await expect(page.locator(".seat bdi")).toHaveCount(24);
    await proof("lobby-24");
    await expect(page.locator(".ready button")).toBeInViewport({ ratio: 1 });
    if (size === "laptop") await expect(page.locator(".seat").last()).toBeInViewport({ ratio: 1 });

    const reserved = await server.createRoom({ reserved: [{ name: "Cleo" }, { name: LONG_NAME }] });
    await newOpponent(reserved.code, "Cleo", { seat_key: reserved.seats[0].key });
    await walkIn(page, reserved.url);
    await proof("lobby-reserved");

    const taken = await server.createRoom();
    for (const name of ["Cleo", "Dov"]) await newOpponent(taken.code, name);
    await walkIn(page, taken.url);
    await proof("lobby-spectator");
  });
});
