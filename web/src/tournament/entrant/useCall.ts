import { useEffect } from "preact/hooks";
import { say } from "../../lang/say";
import { remembered } from "../../screens/remembered";
import { urgentTitle } from "../../screens/router";
import { matchesOf } from "../data/known";
import type { Here } from "../here";
import { ring } from "./ring";

const REMINDER_MS = 20_000;

/** The watch key of a room whose match the entrant has played. The bracket learns that after the spectator delay. */
export const playedOut = remembered("played-out", "");

/** Calls an entrant, by sound and in the tab's title: to check in, and to an open match that they are not `playing`. */
export function useCall({ t, me }: Here, playing: string | null) {
  const open = matchesOf(t, me?.id).find(({ state }) => state === "ready");
  const isPlayed = !!open && open.watch_key === playedOut.value;
  const call = isPlayed || open?.id === playing ? undefined : open;

  const mustCheckIn = t.check_in_open && me?.status === "signed_up";
  const summons = call ? say("tournament.yourMatchIsReady") : mustCheckIn && say("tournament.checkInNow");

  useEffect(() => {
    if (!summons) return;
    urgentTitle.value = `▶ ${summons}`;
    ring();
    const reminder = call && setInterval(ring, REMINDER_MS);
    return () => {
      urgentTitle.value = "";
      clearInterval(reminder);
    };
  }, [summons, call?.watch_key]);

  return { call, played: isPlayed };
}
