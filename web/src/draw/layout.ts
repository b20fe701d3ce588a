// Where every board goes. All lengths are device pixels.
import type { Entrant } from "../net/wire";
import { type Group, gallery, MAX_LARGE } from "./gallery";
import { cellIn, extent, type Form, NARROW_COLUMN, type Panel, place, type Size } from "./panel";
import { cutLeft, cutTop, inset, type Rect } from "./rect";

export interface Cast {
  /** The seat that is drawn largest, or null to draw all alike. */
  main: number | null;
  /** Seats to lift out of a crowd, most important first. */
  featured: readonly number[];
}

export interface Brief extends Cast {
  area: Rect;
  /** Device pixels in a CSS pixel. */
  ratio: number;
  size: Size;
  players: readonly Pick<Entrant, "seat" | "team">[];
  caster: boolean;
  /** The seats from the left, where that is not their own order. It leaves the score out. */
  order?: number[];
}

export interface Layout {
  /** The main board first. A featured seat has a large panel, and keeps its place in the crowd too. */
  panels: Panel[];
  /** For how many are left and the knockout feed. */
  status?: Rect;
  /** For the match's score, in the caster view. */
  score?: Rect;
}

const FEW: Form[] = ["plain", "named"];
const ALIKE: Form[] = ["full", ...FEW];
const CORNER: Form[] = ["plain", "titled", "named"];
const CROWD: Form[] = ["named"];
const MARGIN = 6;
const STATUS_LINE = 26;
const PHONE_WIDTH = 440;

const mainCell = ({ panels }: Layout) => panels[0]?.cell ?? 0;

export function arrange(brief: Brief): Layout {
  const padded = { ...brief, area: inset(brief.area, MARGIN * brief.ratio) };
  if (brief.main === null) return arrangeEvenly(padded);
  const { w, h } = padded.area;
  if (w < h * 0.8) return arrangeUpright(padded, brief.main);
  const wide = arrangeWide(padded, brief.main);
  if (w >= PHONE_WIDTH * brief.ratio) return wide;
  // Touch buttons can leave a phone's stage almost square, where the main board must still come first.
  const upright = arrangeUpright(padded, brief.main);
  return mainCell(upright) > mainCell(wide) * 1.15 ? upright : wide;
}

/** The seats of each team, in the teams' order. A free-for-all is one team. */
export function teamsOf(players: Brief["players"]): number[][] {
  const teams: number[][] = [];
  for (const { seat, team = 0 } of players) {
    teams[team] ??= [];
    teams[team].push(seat);
  }
  return teams.filter(Boolean).map((seats) => seats.sort((a, b) => a - b));
}

/** The main seat's team mates, and everybody else. */
function sidesOf({ players }: Brief, main: number) {
  const teams = teamsOf(players);
  const allies = (teams.length > 1 && teams.find((team) => team.includes(main))) || [main];
  return {
    allies: allies.filter((seat) => seat !== main),
    rivals: teams.flat().filter((seat) => !allies.includes(seat)),
  };
}

function arrangeEvenly(brief: Brief): Layout {
  const { area, ratio, players, caster, order } = brief;
  const crowded = players.length > MAX_LARGE;
  const layout: Layout = { panels: [] };
  let rest = area;
  if (caster && !order && players.length > 1) [layout.score, rest] = cutTop(rest, area.h * 0.09);
  if (players.length > 2) [layout.status, rest] = cutTop(rest, STATUS_LINE * ratio * 1.3);

  const teams = order ? [order] : teamsOf(players);
  const stacked = rest.h > rest.w && !caster;
  const groups = teams.map((seats, i): Group => {
    const [w, h] = stacked ? [rest.w, rest.h / teams.length] : [rest.w / teams.length, rest.h];
    const space = { x: rest.x + (stacked ? 0 : i * w), y: rest.y + (stacked ? i * h : 0), w, h };
    return { seats, space: teams.length > 1 ? inset(space, Math.min(w, h) * 0.025) : space };
  });
  layout.panels = gallery(groups, crowded ? CROWD : caster ? ["cast", ...FEW] : ALIKE, brief);
  return layout;
}

/** The main board takes the width. A few rivals fit under its previews, and more go in a strip above. */
function arrangeUpright(brief: Brief, main: number): Layout {
  const { area, ratio, size, players, featured } = brief;
  const { allies, rivals } = sidesOf(brief, main);
  const others = [...allies, ...rivals];
  const inStrip = others.length > 3;
  const [status, belowStatus] = cutTop(area, others.length > 1 ? STATUS_LINE * ratio : 0);
  const needed = extent("narrow", size).h * cellIn("narrow", size, belowStatus.w, belowStatus.h);
  const stripHeight = Math.min(Math.max(belowStatus.h - needed, 64 * ratio), 160 * ratio);
  const [strip, rest] = cutTop(belowStatus, inStrip ? stripHeight : 0);

  const own = place(main, "narrow", size, rest);
  const { field, box, unit } = own;
  const x = field.x + field.w + unit * 0.25;
  const y = box.y + NARROW_COLUMN * unit + own.headroom * own.cell;
  const corner = { x, y, w: box.x + box.w - x, h: box.y + box.h - y };
  const inCorner = players.length > MAX_LARGE ? featured.slice(0, 1) : inStrip ? [] : others;
  return {
    panels: [
      own,
      ...gallery([{ seats: inCorner, space: corner }], CORNER, brief),
      ...gallery([{ seats: inStrip ? others : [], space: strip }], CROWD, brief),
    ],
    status: others.length > 1 ? status : undefined,
  };
}

/** The main board takes the height, with the others on one side of it or on both. */
function arrangeWide(brief: Brief, main: number): Layout {
  const { area, ratio, size, players } = brief;
  const { allies, rivals } = sidesOf(brief, main);
  const others = [...allies, ...rivals];
  if (others.length === 0) return { panels: [place(main, "solo", size, area)] };

  // Two boards of one size are worth a main board that is a little smaller than it could be.
  const cellAt = (share: number) => Math.floor(cellIn("full", size, area.w * share, area.h));
  const cell = cellAt(cellAt(0.5) >= cellAt(0.68) * 0.88 ? 0.5 : 0.68);
  const width = extent("full", size).w * cell + (others.length > 1 ? cell * 0.6 : 0);
  const spare = area.w - width;
  const around = (leftWidth: number) => {
    const [left, rest] = cutLeft(area, leftWidth);
    const [middle, right] = cutLeft(rest, width);
    return { left, own: place(main, "full", size, middle, cell), right };
  };

  if (others.length === 1) {
    const gap = Math.max(0, Math.min((spare - width) / 3, width * 0.15));
    const { own, right } = around(Math.max(0, (spare - width - gap) / 2));
    const space = { ...right, x: right.x + gap, w: Math.min(right.w, width + 1) };
    return { panels: [own, ...gallery([{ seats: others, space }], ALIKE, brief, cell)] };
  }

  if (players.length > MAX_LARGE) {
    const { left, own, right } = around(spare / 2);
    const { panels, status } = arrangeWings(brief, others, left, right);
    return { panels: [own, ...panels], status };
  }

  const { left, own, right } = around(allies.length > 0 ? (spare * allies.length) / others.length : 0);
  const [status, below] = cutTop(right, STATUS_LINE * ratio);
  const groups = [
    { seats: allies, space: cutTop(left, status.h)[1] },
    { seats: rivals, space: below },
  ];
  return { panels: [own, ...gallery(groups, FEW, brief, cell * 0.85)], status };
}

/** A crowd stands at the foot of both wings, under the status on the left and the featured boards on the right. */
function arrangeWings(brief: Brief, seats: number[], left: Rect, right: Rect): Layout {
  const half = Math.ceil(seats.length / 2);
  const crowdBelow = (top: number) => {
    const groups = [
      { seats: seats.slice(0, half), space: cutTop(left, top)[1] },
      { seats: seats.slice(half), space: cutTop(right, top)[1] },
    ];
    return gallery(groups, CROWD, brief);
  };
  // Whole pixels leave slack around a crowd, which is better spent above it.
  const least = left.h * 0.26;
  const slack = Math.min(...crowdBelow(least).map(({ box }) => box.y)) - left.y - least;
  const top = least + Math.max(0, 2 * slack - MARGIN * brief.ratio);

  const [status, spotlight] = [cutTop(left, top)[0], cutTop(right, top)[0]];
  const each = extent("plain", brief.size).w * cellIn("plain", brief.size, Infinity, top);
  const lifted = {
    seats: brief.featured.slice(0, Math.max(1, Math.round(spotlight.w / each))),
    space: spotlight,
  };
  return {
    panels: [...gallery([lifted], FEW, brief), ...crowdBelow(top)],
    status: inset(status, Math.min(status.w, status.h) * 0.05),
  };
}
