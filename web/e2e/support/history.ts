import { expect, type Page } from "@playwright/test";
import { storedPlayback } from "../../test/playback";
import { Racer } from "../../test/racer";
import type { Server } from "./server";

/** Plays a short duel without browsers. The winner sends garbage, and the loser takes it and tops out. */
export async function playDuel(server: Server, names: [winner: string, loser: string], room: object = {}) {
  const { code } = await server.createRoom(room);
  const [winner, loser] = names.map((name) => new Racer(server.url, code, { name }));
  winner.rests = (board) => board.sent >= 4;
  loser.givesUp = (board) => board.received > 0;
  loser.rests = (board) => board.pieces >= 3 && board.due === 0 && !loser.givesUp(board);
  for (const racer of [winner, loser]) racer.ready();
  const result = await winner.result;
  for (const racer of [winner, loser]) racer.leave();
  await storedPlayback(server.url, result.round, winner.session.welcome.value.token);
  return { result, winner: winner.session.welcome.value, loser: loser.session.welcome.value };
}

/** Finishes a solo run, and waits until the leaderboards have had it. Unless the machine is very busy, it is held as too fast. */
export async function race(server: Server, name: string, settings: object, token?: string) {
  const { code } = await server.createRoom({ settings });
  const racer = new Racer(server.url, code, { name, token });
  racer.style = { well: false };
  racer.ready();
  const { round } = await racer.result;
  racer.leave();
  const read = async () => (await fetch(`${server.url}/api/v1/rounds/${round}`)).json();
  await expect.poll(() => read().then(({ match, unread }) => match && !unread)).toBe(true);
  const accept = () => server.operate("POST", `held-runs/${round}/accept`);
  return { ...racer.session.welcome.value, held: !!(await read()).held, accept };
}

/** Races until a run waits for a moderator. */
export async function holdRun(server: Server, name: string, settings: object, token?: string) {
  let run = await race(server, name, settings, token);
  while (!run.held) run = await race(server, name, settings, run.token);
  return run;
}

/** Makes a page's browser the player that a token proves. */
export async function signIn(page: Page, server: Server, token: string) {
  await page.goto(`${server.url}/healthz`);
  await page.evaluate((text) => localStorage.setItem("rowfall.token", text), token);
}
