import { useState } from "preact/hooks";
import { Emblem } from "../company/Emblem";
import { getLeaderboard, type Period } from "../net/history";
import type { BoardName, Ranked } from "../net/wire";
import { launch } from "../screens/home/launch";
import { Page, Pending } from "../screens/Page";
import { follow, navigate } from "../screens/router";
import { Choice } from "../ui/Choice";
import { Icon } from "../ui/Icon";
import { Mosaic } from "../ui/Mosaic";
import { useAnswer } from "../ui/useAnswer";
import { boardTitle, DIG_BOARDS, settingsFor } from "./boards";
import { ClaimedMark } from "./Marks";
import { ownProfile } from "./own";
import { Watch } from "./Watch";
import { boardLink, rankedValue } from "./wording";
import "./records.css";
import { formatDate } from "../lang/intl";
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

const periods = (): [Period, string][] => [
  ["all", say("profile.allTime")],
  ["week", say("profile.thisWeek")],
];

const WEEK_END = {
  weekday: "long",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
} as const;

const PODIUM = "...aaa... ...aaa... aaaaaa... aaaaaaaaa GGGGGGGGG";

function linkedBoard(): BoardName {
  const asked = new URLSearchParams(location.search).get("board");
  return BOARDS.find((name) => name === asked) ?? "sprint";
}

const linkedPeriod = (): Period =>
  new URLSearchParams(location.search).get("period") === "week" ? "week" : "all";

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
      <Emblem id={entry.id} />
      <div class="grow">
        <p class="title">
          <a href={`p/${entry.id}`} dir="auto" onClick={follow}>
            {entry.name}
          </a>
          {entry.claimed && <ClaimedMark />}
          {own && <span class="tag">{say("common.you")}</span>}
        </p>
        <p class="hint">{formatDate(entry.played_at, { dateStyle: "medium" })}</p>
      </div>
      <b>{rankedValue(entry)}</b>
      {entry.round && <Watch round={entry.round} />}
    </li>
  );
}

export function Leaderboards() {
  const [board, setBoard] = useState(linkedBoard);
  const [period, setPeriod] = useState(linkedPeriod);
  const { value: answer, error } = useAnswer(() => getLeaderboard(board, period), [board, period]);
  const top = answer?.entries;
  const me = useAnswer(ownProfile, []).value;
  const digs = lengths().some(([name]) => name === board);

  function show(chosen: BoardName, within = period) {
    navigate(boardLink(chosen, within), { replace: true });
    setBoard(chosen);
    setPeriod(within);
  }

  return (
    <Page title={say("common.leaderboards")}>
      <div class="boards-head">
        <h1>{say("common.leaderboards")}</h1>
        <Choice
          label={say("profile.period")}
          options={periods()}
          value={period}
          onChange={(within) => show(board, within)}
        />
      </div>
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
      <p class="hint">{say(`profile.about.${board}`)}</p>
      {answer?.ends_at && (
        <p class="live">{say("profile.weekEnds", { time: formatDate(answer.ends_at, WEEK_END) })}</p>
      )}
      {!top ? (
        <Pending error={error} />
      ) : top.length === 0 ? (
        <div class="vacancy">
          <Mosaic cells={PODIUM} />
          <h2>{period === "week" ? say("profile.nobodyThisWeek") : say("profile.nobodyIsHereYet")}</h2>
          <p>{say("profile.firstPlaceIsYours")}</p>
        </div>
      ) : (
        <ol class="records" aria-label={boardTitle(board)}>
          {top.concat(answer.own ?? []).map((entry) => (
            <Entry key={entry.id} entry={entry} own={entry.id === me?.id} />
          ))}
        </ol>
      )}
      {board !== "rating" && <p class="hint">{say("profile.runCountsIfIt")}</p>}
    </Page>
  );
}
