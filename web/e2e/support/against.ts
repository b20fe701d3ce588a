import type { Page } from "@playwright/test";
import { presetPrefs } from "./duel";
import { WEIGHTLESS } from "./fixtures";
import { Player } from "./player";
import { enter, expectPhase, ready } from "./visit";

/** Starts a duel in which no piece falls, with the page in seat 0. */
export async function playAgainst(
  page: Page,
  { server, newOpponent },
  { prefs = {}, settings = {}, names = ["Ada", "Ben"] } = {},
) {
  await presetPrefs(page, prefs);
  const player = new Player(page);
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, ...settings } });
  await enter(page, room.url, names[0]);
  const rival = await newOpponent(room.code, names[1]);
  rival.ready();
  await ready(page);
  await player.frames.untilPlaying();
  await expectPhase(page, "playing");
  return { room, rival, player };
}
