import { useEffect, useState } from "preact/hooks";
import { clock } from "../draw/figures";
import { TICK_RATE } from "../engine/state";
import { searchUrl } from "../net/api";
import type { Failure } from "../net/failure";
import type { Searching } from "../net/wire";
import { playBot } from "../screens/home/launch";
import { keepToken, ownToken } from "../screens/identity";
import { playerName, randomName } from "../screens/name";
import { follow, navigate, useTitle } from "../screens/router";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Search } from "./search";
import "./quick.css";

/** From here on, the range shuts hardly anybody out. */
const FULL_RANGE = 1000;

// The search takes its page out of the history, so that Back does not start another.
const leaveFor = (to: string) => navigate(to, { replace: true });

function startSearch(): Search {
  const token = ownToken();
  return new Search({
    url: searchUrl(),
    join: { name: playerName.value.trim() || randomName(), token },
    onWelcome: (welcome) => keepToken(token, welcome.token),
    onMatched: ({ code, seat_key }) => leaveFor(`r/${code}#seat=${seat_key}`),
  });
}

function takeBot(level: number) {
  leaveFor("./");
  playBot(level);
}

function Reach({ progress: { rating, range, others } }: { progress: Searching }) {
  return (
    <>
      <div class="reach">
        <div style={{ width: `${100 * Math.min(range / FULL_RANGE, 1)}%` }} />
      </div>
      <p>
        {range < FULL_RANGE
          ? `Opponents rated ${rating - range} to ${rating + range}`
          : "Opponents of any rating"}
      </p>
      <p class="hint">
        Your rating is {rating}. {others === 0 ? "Nobody else is searching." : `${others} more searching.`}
      </p>
    </>
  );
}

function Stopped({ failure }: { failure: Failure }) {
  return (
    <Notice title="The search has stopped">
      <p class="dim">{failure.message}</p>
      <button type="button" class="primary" onClick={() => location.reload()}>
        Search again
      </button>
      <a class="button" href="./" onClick={follow}>
        Go to the home page
      </a>
    </Notice>
  );
}

/** Looks for an opponent for as long as it is shown. */
export function SearchPage() {
  const [search] = useState(startSearch);
  useEffect(() => () => search.close(), []);
  const progress = search.progress.value;
  const failure = search.failure.value;
  const level = progress?.bot_level;
  useTitle("Quick match");

  if (failure) return <Stopped failure={failure} />;
  return (
    <Notice title="Finding an opponent">
      <div class="search" aria-live="off">
        <p class="waited" role="timer">
          {clock((progress?.seconds ?? 0) * TICK_RATE)}
        </p>
        {progress && <Reach progress={progress} />}
      </div>
      {!progress && <p class="dim">{search.trouble.value || "Connecting…"}</p>}
      {level ? (
        <button type="button" class="primary" onClick={() => takeBot(level)}>
          <Icon name="bot" />
          Play a level {level} bot instead, unrated
        </button>
      ) : null}
      <button type="button" onClick={() => leaveFor("./")}>
        Cancel
      </button>
      <p class="hint">The match is rated, and starts by itself. Leaving it loses it.</p>
    </Notice>
  );
}
