import { call } from "../net/api";
import { type Account, MAX_HANDICAP, MIN_HANDICAP } from "../net/wire";
import { launch } from "../screens/home/launch";
import { ensureToken } from "../screens/identity";

/** Pieces fall at half the usual speed, never faster, and garbage gives three seconds' warning.
 * It is messy, since nearly all of it goes to the bot. */
const GENTLE = {
  gravity: "fixed",
  gravity_rate: 10_000,
  lock_delay: 60,
  garbage_delay: 180,
  messiness: 100,
} as const;

/** A duel that a first-timer can win: against the weakest bot, with the handicaps as far their way as they go. */
export async function playGentleDuel() {
  const { id } = await call<Account>("me/account", { token: await ensureToken() });
  await launch({ settings: GENTLE }, [
    { type: "add_bot", level: 1, handicap: MIN_HANDICAP },
    { type: "move", member: id, handicap: MAX_HANDICAP },
    { type: "ready", ready: true },
  ]);
}
