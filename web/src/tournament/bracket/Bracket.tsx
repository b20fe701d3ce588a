import { useMemo } from "preact/hooks";
import { MatchCard, type Showing } from "./MatchCard";
import { StageHead } from "./StageHead";
import { type Node, type Tree, treesOf } from "./tree";
import "./bracket.css";

// In em. A card's own height is in card.css.
const COLUMN = 15;
const CARD_WIDTH = 13;
const ROW = 5.5;
const CARD_MIDDLE = 3.1;
const HEAD = 4.2;

const em = (length: number) => `${length}em`;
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
    <svg viewBox={`0 0 ${widthOf(tree)} ${tree.rows * ROW}`} aria-hidden="true">
      <path d={path(() => true)} />
      {followed && <path class="followed" d={path(({ match }) => match.winner === followed)} />}
    </svg>
  );
}

function Part({ tree, ...showing }: Showing & { tree: Tree }) {
  return (
    <section class="tree" aria-label={tree.title} style={{ width: em(widthOf(tree)) }}>
      <div class="tree-heads" style={{ gridAutoColumns: em(CARD_WIDTH), gap: em(COLUMN - CARD_WIDTH) }}>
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
              style={{ left: em(column * COLUMN), top: em(row * ROW), width: em(CARD_WIDTH) }}
            >
              <MatchCard {...showing} match={match} />
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}

/** An elimination bracket, as large as the window lets it be. Where it is wider, it scrolls. */
export function Bracket({ cut, ...showing }: Showing & { cut: number }) {
  const trees = useMemo(() => treesOf(showing.t, cut), [showing.t, cut]);
  // The match for third place stands under the final, where a tree has room to spare.
  const stacked = showing.t.format === "double_elimination" ? trees : trees.slice(0, 1);
  const size = {
    "--wide": Math.max(...trees.map(widthOf)),
    "--high": stacked.reduce((sum, { rows }) => sum + rows * ROW + HEAD, 0),
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="bracket" aria-label="Matches" tabIndex={0}>
      <div class="trees" style={size} data-format={showing.t.format} data-rows={trees[0]?.rows}>
        {trees.map((tree) => (
          <Part key={tree.title} {...showing} tree={tree} />
        ))}
      </div>
    </section>
  );
}
