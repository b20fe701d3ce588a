import { useEffect, useState } from "preact/hooks";
import { clock } from "../draw/figures";
import { TICK_RATE } from "../engine/state";
import { resolveSettings, searchUrl } from "../net/api";
import type { Failure } from "../net/failure";
import type { Searching } from "../net/wire";
import { playBot } from "../screens/home/launch";
import { keepToken, ownToken } from "../screens/identity";
import { playerName, randomName } from "../screens/name";
import { follow, navigate, useTitle } from "../screens/router";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Search } from "./search";
import "./search.css";
import { chime } from "../company/chime";
import { say } from "../lang/say";
import { WarmUp } from "../screens/lobby/WarmUp";
import { Logo } from "../ui/Logo";
import { useAnswer } from "../ui/useAnswer";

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
    onMatched: ({ code, seat_key }) => {
      chime();
      leaveFor(`r/${code}#seat=${seat_key}`);
    },
  });
}

function takeBot(level: number) {
  leaveFor("./");
  playBot(level);
}

function Reach({ progress: { rating, range, others } }: { progress: Searching }) {
  return (
    <div>
      <div class="reach">
        <div style={{ width: `${100 * Math.min(range / FULL_RANGE, 1)}%` }} />
      </div>
      <p class="range">
        {range < FULL_RANGE
          ? say("quick.opponentsRated", { low: rating - range, high: rating + range })
          : say("quick.opponentsOfAnyRating")}
      </p>
      <p class="hint">
        {say("quick.yourRatingIsRating", { rating })}{" "}
        {others === 0 ? say("quick.nobodyElseIsSearching") : say("quick.othersMoreSearching", { others })}
      </p>
    </div>
  );
}

/** A board to play on meanwhile. It starts by itself, as nothing else here needs the keyboard. */
function Board() {
  const settings = useAnswer(() => resolveSettings({}), []).value?.settings;
  const [stopped, setStopped] = useState(false);
  if (!settings) return null;
  return <WarmUp key={stopped} settings={settings} onStop={stopped ? undefined : () => setStopped(true)} />;
}

function Stopped({ failure }: { failure: Failure }) {
  return (
    <Notice title={say("quick.searchHasStopped")}>
      <p class="dim">{failure.message}</p>
      <button type="button" class="primary" onClick={() => location.reload()}>
        {say("quick.searchAgain")}
      </button>
      <a class="button" href="./" onClick={follow}>
        {say("common.goToHomePage")}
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
  useTitle(say("common.quickMatch"));

  if (failure) return <Stopped failure={failure} />;
  return (
    <main class="searching">
      <div class="search">
        <Logo />
        <h1>{say("quick.findingAnOpponent")}</h1>
        <p class="waited" role="timer">
          {clock((progress?.seconds ?? 0) * TICK_RATE)}
        </p>
        {progress ? (
          <Reach progress={progress} />
        ) : (
          <p class="dim" role="status">
            {search.trouble.value || say("common.connecting")}
          </p>
        )}
        <div class="row">
          {level ? (
            <button type="button" class="primary" onClick={() => takeBot(level)}>
              <Icon name="bot" />
              {say("quick.playLevelBotInstead", { level })}
            </button>
          ) : null}
          <button type="button" onClick={() => leaveFor("./")}>
            {say("common.cancel")}
          </button>
        </div>
        <p class="hint">{say("quick.matchIsRatedAndStarts")}</p>
      </div>
      <Board />
    </main>
  );
}
