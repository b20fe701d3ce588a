import { useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../../lang/say";
import type { ApiError } from "../../net/api";
import type { OwnEntry, RefereeKey } from "../../net/wire";
import { ownToken } from "../../screens/identity";
import { Page, Pending } from "../../screens/Page";
import { useAnswer } from "../../ui/useAnswer";
import type { Holder } from "../data/holder";
import { playedOut } from "../entrant/useCall";
import type { Here, VISITS } from "../here";
import { stageName } from "../wording";
import { backToBracket } from "./back";
import { type Admission, Stay } from "./Stay";

const notOpen = () => say("tournament.thatMatchIsNotBeing");

async function seatOf(entrant: Holder | undefined, match: string): Promise<Admission> {
  const own = await entrant?.ask<OwnEntry>("/me");
  if (own?.match?.id !== match) throw new Error(say("tournament.youHaveNoSeat"));
  const { code, seat_key } = own.match;
  return { room: { code }, join: { name: own.name, seat_key, token: ownToken() } };
}

async function chairOf(organiser: Holder | undefined, match: string): Promise<Admission> {
  if (!organiser) throw new Error(say("tournament.onlyOrganiserCanReferee"));
  const { code, host_key } = await organiser.ask<RefereeKey>(`/matches/${encodeURIComponent(match)}/room`);
  // As a guest, so that an organiser who also plays does not take their own seat away.
  return {
    room: { code },
    join: { name: say("tournament.refereeName"), role: "spectator", host_key, sponsor: ownToken() },
  };
}

interface Props extends Here {
  visit: (typeof VISITS)[number];
  match: string;
}

/** Finds the way into a match's room. Where there is none, it leads back to the bracket and says why. */
export function MatchRoom({ t, entrant, organiser, visit, match }: Props) {
  // The bracket drops the key when the match is over, and the room still has its result to show.
  const watchKey = useRef<string>(undefined);
  watchKey.current ??= t.matchById.get(match)?.watch_key;

  const { value: admission, error } = useAnswer(async () => {
    if (visit === "play") return seatOf(entrant, match);
    if (visit === "referee") return chairOf(organiser, match);
    if (!watchKey.current) throw new Error(notOpen());
    return { room: { watchKey: watchKey.current }, join: { name: "" } };
  }, []);
  useLayoutEffect(() => {
    if (error) backToBracket(t, (error as ApiError).code === "not_now" ? notOpen() : error.message);
  }, [error]);

  if (admission) {
    const onDecided = (decided: boolean) => {
      if (visit === "play") playedOut.value = (decided && watchKey.current) || "";
    };
    const played = t.matchById.get(match);
    const title = played && `${t.name} · ${stageName(t, played)}`;
    return <Stay t={t} title={title} {...admission} onDecided={onDecided} />;
  }
  return (
    <Page title={t.name}>
      <Pending />
    </Page>
  );
}
