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
import { boardLink, dateOf, rankedValue } from "./wording";
import "./records.css";

const UNPAUSED = "A run counts if it is never paused or given up, and keeps the standard rules.";

/** What counts on each board. */
const BOARDS: Record<BoardName, string> = {
  sprint: `The fastest 40 lines. ${UNPAUSED}`,
  ultra: `The highest score in 2 minutes. ${UNPAUSED}`,
  marathon: `The highest score in up to 150 lines, under the Versus preset. ${UNPAUSED}`,
  dig10: `The fastest dig through 10 rows. ${UNPAUSED}`,
  dig18: `The fastest dig through 18 rows. ${UNPAUSED}`,
  dig100: `The fastest dig through 100 rows. ${UNPAUSED}`,
  rating: "Ratings from quick matches. Yours appears once it has settled, and stays while you keep playing.",
};

/** Dig's boards share a tab, which opens the first. */
const TABS: [BoardName, string][] = [
  ["sprint", "Sprint"],
  ["ultra", "Ultra"],
  ["marathon", "Marathon"],
  ["dig10", "Dig"],
  ["rating", "Rating"],
];

const LENGTHS = DIG_BOARDS.map((name): [BoardName, string] => [
  name,
  `${settingsFor(name).goal_garbage} rows`,
]);

const PODIUM = "...aaa... ...aaa... aaaaaa... aaaaaaaaa GGGGGGGGG";

function linkedBoard(): BoardName {
  const asked = new URLSearchParams(location.search).get("board");
  return (Object.keys(BOARDS) as BoardName[]).find((name) => name === asked) ?? "sprint";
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
          {own && <span class="tag">You</span>}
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

  const digs = LENGTHS.some(([name]) => name === board);

  function show(chosen: BoardName) {
    navigate(boardLink(chosen), { replace: true });
    setBoard(chosen);
  }

  return (
    <Page title="Leaderboards">
      <h1>Leaderboards</h1>
      <div class="boards-bar">
        <Choice label="Leaderboard" options={TABS} value={digs ? "dig10" : board} onChange={show} />
        {digs && <Choice label="Rows to dig" options={LENGTHS} value={board} onChange={show} />}
        <button type="button" class="primary" onClick={() => compete(board)}>
          <Icon name="play" />
          {board === "rating" ? "Quick match" : `Play ${boardTitle(board)}`}
        </button>
      </div>
      <p class="hint">{BOARDS[board]}</p>
      {!top ? (
        <Pending error={error} />
      ) : top.length === 0 ? (
        <div class="vacancy">
          <Mosaic cells={PODIUM} />
          <h2>Nobody is here yet</h2>
          <p>The first place is yours to take.</p>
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
