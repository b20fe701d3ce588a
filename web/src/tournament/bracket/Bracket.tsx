import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { MatchCard, type Showing } from "./MatchCard";
import { StageHead } from "./StageHead";
import { type Node, type Tree, treesOf } from "./tree";
import "./bracket.css";
import { say, tongue } from "../../lang/say";

// Heights are in em, and widths in a unit that stretches with the window. A card's own height is in card.css.
const COLUMN = 15;
const CARD_WIDTH = 13;
const ROW = 5.5;
const CARD_MIDDLE = 3.1;
const HEAD = 4.2;

/** With more rows than this, no screen shows a bracket whole, and it scrolls under its headings. */
const MAX_FITTED_ROWS = 12;

const em = (length: number) => `${length}em`;
const across = (length: number) => `calc(${length} * var(--across))`;
const widthOf = ({ stages }: Tree) => (stages.length - 1) * COLUMN + CARD_WIDTH;
const middleOf = ({ row }: Node) => row * ROW + CARD_MIDDLE;

function elbow(from: Node, to: Node): string {
  const end = to.column * COLUMN;
  const bend = end - (COLUMN - CARD_WIDTH) / 2;
  return `M${from.column * COLUMN + CARD_WIDTH} ${middleOf(from)}H${bend}V${middleOf(to)}H${end}`;
}

function Lines({ tree, followed }: { tree: Tree; followed?: string }) {
  const path = (wanted: (from: Node) => boolean) =>
    tree.nodes.flatMap((to) => to.feeders.filter(wanted).map((from) => elbow(from, to))).join("");
  return (
    <svg viewBox={`0 0 ${widthOf(tree)} ${tree.rows * ROW}`} preserveAspectRatio="none" aria-hidden="true">
      <path d={path(() => true)} />
      {followed && <path class="followed" d={path(({ match }) => match.winner === followed)} />}
    </svg>
  );
}

function Part({ tree, ...showing }: Showing & { tree: Tree }) {
  return (
    <section class="tree" aria-label={tree.title} style={{ width: across(widthOf(tree)) }}>
      <div
        class="tree-heads"
        style={{ gridAutoColumns: across(CARD_WIDTH), gap: across(COLUMN - CARD_WIDTH) }}
      >
        {tree.stages.map((stage) => (
          <StageHead key={stage.id} {...showing} stage={stage} />
        ))}
      </div>
      <div class="tree-body" style={{ height: em(tree.rows * ROW) }}>
        <Lines tree={tree} followed={showing.followed} />
        <ol>
          {tree.nodes.map(({ match, column, row }) => (
            <li
              key={match.id}
              style={{ left: across(column * COLUMN), top: em(row * ROW), width: across(CARD_WIDTH) }}
            >
              <MatchCard {...showing} match={match} />
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}

/** Scrolls to the followed entrant's latest match, or else to the first that is open. The page stays where it is. */
function showFocus(frame: HTMLElement) {
  const followed = [...frame.querySelectorAll(".match-card[data-followed=true]")];
  const card =
    followed.find((own) => !own.matches("[data-state=over]")) ??
    followed.at(-1) ??
    frame.querySelector(".match-card:not([data-state=over], [data-state=waiting])");
  if (!card) return;
  const [inner, outer] = [card.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy(
    inner.left - outer.left - (outer.width - inner.width) / 2,
    inner.top - outer.top - (outer.height - inner.height) / 3,
  );
}

/** An elimination bracket, as large as the window lets it be. Where it is wider, it scrolls. */
export function Bracket({ cut, ...showing }: Showing & { cut: number }) {
  const trees = useMemo(() => treesOf(showing.t, cut), [showing.t, cut, tongue().tag]);
  // The match for third place stands under the final, where a tree has room to spare.
  const stacked = showing.t.format === "double_elimination" ? trees : trees.slice(0, 1);
  const size = {
    "--wide": Math.max(...trees.map(widthOf)),
    "--high": stacked.reduce((sum, { rows }) => sum + rows * ROW + HEAD, 0),
  };
  const tall = stacked.reduce((sum, { rows }) => sum + rows, 0) > MAX_FITTED_ROWS;

  const frame = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (frame.current) showFocus(frame.current);
  }, [showing.followed, cut]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={frame} data-tall={tall} class="bracket" aria-label={say("common.matches")} tabIndex={0}>
      <div class="trees" style={size} data-format={showing.t.format} data-rows={trees[0]?.rows}>
        {trees.map((tree) => (
          <Part key={tree.title} {...showing} tree={tree} />
        ))}
      </div>
    </section>
  );
}
