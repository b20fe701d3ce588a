// Decides how a page gets into a room: at once, or after a question.
import type { Command } from "../../net/commands";
import { playerName, randomName } from "../name";
import { navigate, takeFragment } from "../router";
import { ownPass, type Pass, setTabPass, standingIn, tabPass } from "./membership";

export type Step =
  | { kind: "choose" }
  | { kind: "ask"; pass: Pass; opening?: Command[]; problem?: string; needsPassword?: boolean }
  /** The opening commands are sent once, on being let in. */
  | { kind: "join"; pass: Pass; opening?: Command[] };

/** Set by the home page, where the name has been on show and need not be asked for. */
let expected: { opening?: Command[] } | undefined;

export function goToRoom(
  code: string,
  { host_key, opening }: { host_key?: string; opening?: Command[] } = {},
) {
  if (host_key) setTabPass(code, { host_key });
  expected = { opening };
  navigate(`r/${code}`);
}

/** Moves the keys from the address to the tab, where they survive a reload. */
function takeKeys(code: string) {
  const fragment = takeFragment();
  for (const kind of ["host", "seat"]) {
    const key = fragment.get(kind);
    if (key) setTabPass(code, { ...tabPass(code), [`${kind}_key`]: key });
  }
}

export function firstStep(code: string): Step {
  const fromHome = expected;
  expected = undefined;
  takeKeys(code);

  const tab = tabPass(code);
  if (tab.guest) return { kind: "join", pass: tab };
  const standing = standingIn(code);
  if (standing === "open elsewhere") return { kind: "choose" };
  const pass = { name: playerName.value.trim() || randomName(), ...ownPass(code) };
  // A reserved seat comes with its name.
  const known = fromHome || standing === "member" || pass.seat_key;
  return known ? { kind: "join", pass, ...fromHome } : { kind: "ask", pass };
}
