// The plate under a large board: whose it is, their wins and their ping.
import { say } from "../lang/say";
import { card, measure, write } from "./pen";
import { leftColumn } from "./queue";
import { center, type Rect } from "./rect";
import type { Scene, Subject } from "./scene";
import { isOwn, sideColor } from "./sides";
import { ACCENT, AMBER, DIM, mix, PANEL, TEXT, teamColor, WELL } from "./theme";

/** The least size that a name shrinks to, in CSS pixels. */
export const LEAST_TYPE = 7;
const SLOW_PING_MS = 150;

export const nameColor = ({ story }: Scene, { track }: Subject) =>
  track.out ? DIM : (sideColor(story, track) ?? TEXT);

/** What a board is called where there is no room for a plate. */
export const nameOf = ({ story }: Scene, { track }: Subject) =>
  isOwn(story, track) ? say("stage.you") : track.player.name;

/** A seat's ping, or 0 for none. Without figures it shows only when it is slow enough to be felt. */
export function pingOf({ pings, chosen }: Scene, { panel }: Subject): number {
  const ms = pings[panel.seat] ?? 0;
  return chosen.showFigures || ms >= SLOW_PING_MS ? ms : 0;
}

function plateOf(subject: Subject): Rect {
  const { form, field, unit, box } = subject.panel;
  const x = form === "cast" ? leftColumn(subject).x : field.x - unit * 0.56;
  const y = field.y + field.h + unit * 0.35;
  const right = field.x + field.w + unit * (form === "cast" ? 4.5 : 0.07);
  return { x, y, w: right - x, h: box.y + box.h - y - (form === "narrow" ? 0 : unit * 0.15) };
}

/** Paints the badge of the own plate, and returns its width. */
function paintYou({ ctx }: Scene, plate: Rect, radius: number): number {
  const text = say("stage.you");
  const style = { size: plate.h * 0.58, color: WELL, align: "center", max: plate.w / 4 } as const;
  const badge = { ...plate, w: measure(ctx, text, style).width + plate.h * 0.7 };
  card(ctx, badge, radius, ACCENT);
  write(ctx, text, center(badge).x, center(badge).y, style);
  return badge.w;
}

export function paintPlate(scene: Scene, subject: Subject) {
  const { ctx, ratio, story } = scene;
  const { panel, track } = subject;
  const { name, wins, team } = track.player;
  const plate = plateOf(subject);
  const radius = panel.unit * 0.25;
  const pad = panel.unit * 0.35;
  const { y } = center(plate);
  const side = teamColor(team) ?? sideColor(story, track);
  card(ctx, plate, radius, side && !track.out ? mix(PANEL, side, 0.16) : PANEL);

  let left = plate.x + pad + (isOwn(story, track) ? paintYou(scene, plate, radius) : 0);
  let right = plate.x + plate.w - pad;
  if (wins) left += pad + write(ctx, `★ ${wins}`, left, y, { size: plate.h * 0.42, color: AMBER });
  const nameStyle = {
    size: plate.h * 0.52,
    least: LEAST_TYPE * ratio,
    prose: true,
    color: track.out ? DIM : (side ?? TEXT),
    align: "center",
    depth: plate.h * 0.9,
  } as const;
  const ms = panel.form === "cast" ? 0 : pingOf(scene, subject);
  if (ms) {
    const color = ms >= SLOW_PING_MS ? AMBER : DIM;
    const style = { size: Math.max(plate.h * 0.3, 8 * ratio), color, align: "right", prose: true } as const;
    const ping = say("common.milliseconds", { ms });
    const max = right - left - pad - measure(ctx, ping, style).width;
    // The name comes first.
    if (!measure(ctx, name, { ...nameStyle, max }).cut) right -= pad + write(ctx, ping, right, y, style);
  }
  write(ctx, name, (left + right) / 2, y, { ...nameStyle, max: right - left });
}
