// What belongs to the round rather than to one board.

import { say } from "../lang/say";
import { sentenceFor } from "./feed";
import { clock } from "./figures";
import { teamsOf } from "./layout";
import { LEAST_TYPE } from "./nameplate";
import type { Panel } from "./panel";
import { card, measure, write, writeFigure } from "./pen";
import { center, inset, type Rect } from "./rect";
import { remaining, type Scene } from "./scene";
import { ACCENT, DANGER, DIM, fade, PANEL, TEXT, teamColor, WELL } from "./theme";

const GO_MS = 500;
/** After a pause the count stands over cells, which the player wants to study. */
const RESUME_OPACITY = 0.4;
const FEED_MS = 9000;

export function paintCountdown(scene: Scene, space: Rect) {
  const { ctx } = scene;
  const { count, at } = scene.story.countdown;
  const opacity = count === 0 ? remaining(scene, at, GO_MS) : 1;
  if (count === Infinity || !opacity) return;
  const scale = scene.calm ? 1 : 1 + 0.45 * remaining(scene, at, 260) ** 3;
  const size = Math.min(space.w * 0.45, space.h * 0.24);
  const resumes = scene.story.living.some(({ seen }) => seen?.pieces);
  ctx.save();
  ctx.globalAlpha = resumes ? opacity * RESUME_OPACITY : opacity;
  ctx.translate(center(space).x, space.y + space.h * 0.42);
  ctx.scale(scale, scale);
  const color = count ? TEXT : ACCENT;
  write(ctx, count ? `${count}` : say("stage.go"), 0, 0, {
    size,
    color,
    align: "center",
    max: space.w * 0.9,
    least: size / 4,
    halo: resumes ? undefined : WELL,
  });
  ctx.restore();
}

/** Frames the main seat's target in white, with a pointer above, and its attackers in red, dashed. */
export function paintMarks({ ctx, story, main, ratio }: Scene, { seat, field, unit }: Panel) {
  const [own, other] = [story.tracks.get(main ?? -1), story.tracks.get(seat)];
  if (!own || !other || own === other || own.out || other.out || story.tracks.size < 3) return;
  const line = Math.round(1.5 * ratio);
  const outline = (color: string, gap: number, dash: number[]) => {
    const { x, y, w, h } = inset(field, -gap);
    ctx.strokeStyle = color;
    ctx.lineWidth = line;
    ctx.lineCap = "butt";
    ctx.setLineDash(dash);
    ctx.strokeRect(x, y, w, h);
    ctx.setLineDash([]);
  };
  if (own.seen?.target === seat) {
    outline(TEXT, line / 2, []);
    const size = Math.max(unit * 0.55, 5 * ratio);
    const x = field.x + field.w - size * 1.3;
    ctx.fillStyle = TEXT;
    ctx.fill(new Path2D(`M${x} ${field.y - line}l${size} ${-size * 1.2}h${-2 * size}z`));
  }
  if (other.seen?.target === main) outline(DANGER, line / 2, [line * 3, line * 2]);
}

/** How many are left, and the latest knockouts: in a line if the space is a strip, else in a list. */
export function paintStatus(scene: Scene, space: Rect) {
  const { ctx, story, ratio, main } = scene;
  const strip = space.h < 60 * ratio;
  const size = Math.min(Math.max(space.w / 24, 10 * ratio), 15 * ratio);
  const big = strip ? space.h * 0.62 : Math.min(space.h * 0.2, space.w * 0.2);
  if (scene.overlay) card(ctx, space, 6 * ratio, fade(PANEL, 0.92));

  let x = space.x + size * 0.6;
  let y = space.y + (strip ? space.h / 2 : big * 0.6);
  const append = (text: string, color: string, max?: number) => {
    x += write(ctx, text, x, y, { size, color, prose: true, max, least: LEAST_TYPE * ratio }) + size * 0.45;
  };
  x += writeFigure(ctx, `${story.living.length}`, x, y, { size: big }) + size * 0.45;
  append(say("stage.afterLivingCount", { total: story.tracks.size }), DIM);
  const knockouts = story.tracks.get(main ?? -1)?.knockouts;
  const { showFigures } = scene.chosen;
  if (knockouts) {
    const count = knockouts;
    const tally = showFigures ? say("stage.knockouts", { count }) : say("stage.plain.knockouts", { count });
    append(` ${tally}`, ACCENT, space.x + space.w - x);
  }
  if (!strip) y += big * 0.35;

  const colorOf = ({ seat, team }: { seat: number; team?: number }) =>
    seat === story.round.seat ? ACCENT : teamColor(team);
  const widthOf = (text = "") => measure(ctx, text, { size, prose: true }).width;
  for (const knockout of story.feed) {
    const { victim, by, at } = knockout;
    [x, y] = strip ? [x + size * 1.4, y] : [space.x + size * 0.6, y + size * 1.6];
    if (y + size / 2 > space.y + space.h) break;
    const { parts, words } = sentenceFor(knockout, showFigures);
    const room = space.x + space.w - x - widthOf(words) - size * 0.45 * parts.length;
    const share = Math.min(1, room / (widthOf(by?.name) + widthOf(victim.name)));
    // A knockout that cannot be told with whole names is left out.
    if (share * size < (LEAST_TYPE + 1) * ratio) break;
    ctx.globalAlpha = Math.min(1, remaining(scene, at, FEED_MS) * 6);
    for (const part of parts) {
      if (typeof part === "string") {
        append(part, DANGER);
        continue;
      }
      const player = knockout[part.who] ?? victim;
      append(player.name, colorOf(player) ?? (player === by ? TEXT : DIM), widthOf(player.name) * share + 1);
    }
  }
  ctx.globalAlpha = 1;
}

/** The wins of each side over the round's clock; the clock alone in a free-for-all. */
export function paintScore({ ctx, story }: Scene, space: Rect) {
  const { players, tick } = story.round;
  const teams = teamsOf(players);
  const seats =
    teams.length > 1 ? teams.map((team) => team[0]) : players.length === 2 ? (teams[0] ?? []) : [];
  const sides = seats.flatMap((seat) => story.tracks.get(seat ?? -1)?.player ?? []);
  const h = space.h * 0.92;
  const middle = { x: center(space).x, y: space.y + h / 2 };
  const reach = Math.ceil(sides.length / 2);
  const w = h * (2 + 2.4 * reach);
  card(ctx, { x: middle.x - w / 2, y: space.y, w, h }, h * 0.14, PANEL);
  writeFigure(ctx, clock(tick), middle.x, middle.y, { size: h * 0.4, color: DIM, align: "center" });
  for (const [i, { wins, team }] of sides.entries()) {
    const step = i < reach ? i - reach : i - reach + 1;
    const x = middle.x + h * (1.2 * step + 0.35 * Math.sign(step));
    writeFigure(ctx, `${wins}`, x, middle.y, { size: h * 0.76, color: teamColor(team), align: "center" });
  }
}
