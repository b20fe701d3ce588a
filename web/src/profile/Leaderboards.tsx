import { useState } from "preact/hooks";
import { getLeaderboard } from "../net/history";
import type { BoardName, Ranked } from "../net/wire";
import { launch } from "../screens/home/launch";
import { Page, Pending } from "../screens/Page";
import { follow, navigate } from "../screens/router";
import { Choice } from "../ui/Choice";
import { Icon } from "../ui/Icon";
import { Mosaic } from "../ui/Mosaic";
import { useAnswer } from "../ui/useAnswer";
import { boardTitle, DIG_BOARDS, settingsFor } from "./boards";
import { ownProfile } from "./own";
import { Watch } from "./Watch";
import { boardLink, rankedValue } from "./wording";
import "./records.css";
import { dateOf } from "../lang/intl";
import { say } from "../lang/say";

const BOARDS: BoardName[] = ["sprint", "ultra", "marathon", ...DIG_BOARDS, "rating"];

const tabs = (): [BoardName, string][] => [
  ["sprint", say("common.mode.sprint")],
  ["ultra", say("common.mode.ultra")],
  ["marathon", say("common.mode.marathon")],
  ["dig10", say("common.mode.dig")],
  ["rating", say("profile.rating")],
];

const lengths = () =>
  DIG_BOARDS.map((name): [BoardName, string] => [
    name,
    say("common.rows", { rows: settingsFor(name).goal_garbage }),
  ]);

const PODIUM = "...aaa... ...aaa... aaaaaa... aaaaaaaaa GGGGGGGGG";

function linkedBoard(): BoardName {
  const asked = new URLSearchParams(location.search).get("board");
  return BOARDS.find((name) => name === asked) ?? "sprint";
}

function compete(board: BoardName) {
  if (board === "rating") navigate("quick");
  else launch({ settings: settingsFor(board) }, [{ type: "ready", ready: true }]);
}

function Entry({ entry, own }: { entry: Ranked; own: boolean }) {
  return (
    <li aria-current={own}>
      <b class="rank" data-rank={entry.rank}>
        {entry.rank}
      </b>
      <div class="grow">
        <p class="title">
          <a class="clip" href={`p/${entry.id}`} dir="auto" onClick={follow}>
            {entry.name}
          </a>
          {own && <span class="tag">{say("common.you")}</span>}
        </p>
        <p class="hint clip">{dateOf(entry.played_at)}</p>
      </div>
      <b>{rankedValue(entry)}</b>
      {entry.round && <Watch round={entry.round} />}
    </li>
  );
}

export function Leaderboards() {
  const [board, setBoard] = useState(linkedBoard);
  const { value: top, error } = useAnswer(() => getLeaderboard(board), [board]);
  const me = useAnswer(ownProfile, []).value;
  const ownBelow = me?.bests.filter((best) => best.board === board && !top?.some(({ id }) => id === me.id));

  const digs = lengths().some(([name]) => name === board);

  function show(chosen: BoardName) {
    navigate(boardLink(chosen), { replace: true });
    setBoard(chosen);
  }

  return (
    <Page title={say("common.leaderboards")}>
      <h1>{say("common.leaderboards")}</h1>
      <div class="boards-bar">
        <Choice
          label={say("profile.leaderboard")}
          options={tabs()}
          value={digs ? "dig10" : board}
          onChange={show}
        />
        {digs && <Choice label={say("common.rowsToDig")} options={lengths()} value={board} onChange={show} />}
        <button type="button" class="primary" onClick={() => compete(board)}>
          <Icon name="play" />
          {board === "rating"
            ? say("common.quickMatch")
            : say("profile.playBoard", { board: boardTitle(board) })}
        </button>
      </div>
      <p class="hint">
        {say(`profile.about.${board}`)} {board !== "rating" && say("profile.runCountsIfIt")}
      </p>
      {!top ? (
        <Pending error={error} />
      ) : top.length === 0 ? (
        <div class="vacancy">
          <Mosaic cells={PODIUM} />
          <h2>{say("profile.nobodyIsHereYet")}</h2>
          <p>{say("profile.firstPlaceIsYours")}</p>
        </div>
      ) : (
        <ol class="records" aria-label={boardTitle(board)}>
          {[...top, ...(ownBelow ?? [])].map((entry) => (
            <Entry key={entry.id} entry={entry} own={entry.id === me?.id} />
          ))}
        </ol>
      )}
    </Page>
  );
}
