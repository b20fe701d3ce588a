// An attack is a comet that arcs from the sender's field to the foot of the target's meter, and bursts there.
import { BIG, mightOfRows } from "./might";
import type { Panel } from "./panel";
import { type Context, write } from "./pen";
import { center } from "./rect";
import { remaining, type Scene } from "./scene";
import type { Flight } from "./story";
import { ACCENT, AMBER, DANGER, fade, SURGE, WELL, WHITE } from "./theme";

export const FLIGHT_MS = 480;
const BURST_MS = 320;
/** A big attack has an escort of smaller comets: one for each four rows, on arcs of these heights. */
const ESCORT_LIFTS = [0.36, 0.08, 0.5];

interface Point {
  x: number;
  y: number;
}

interface Comet {
  start: Point;
  end: Point;
  color: string;
}

/** `flown` runs from 0 to 1, and `lift` is the arc's height as a share of its length. */
function paintComet(ctx: Context, { start, end, color }: Comet, flown: number, radius: number, lift: number) {
  const height = Math.hypot(end.x - start.x, end.y - start.y) * lift;
  const at = (time: number) => {
    const t = Math.max(0, time) ** 1.5;
    return [
      start.x + (end.x - start.x) * t,
      start.y + (end.y - start.y) * t - height * 4 * t * (1 - t),
    ] as const;
  };
  const [head, bend, tail] = [at(flown), at(flown - 0.14), at(flown - 0.28)];
  const angle = Math.atan2(head[1] - bend[1], head[0] - bend[0]);
  const glow = ctx.createLinearGradient(...head, ...tail);
  glow.addColorStop(0, WHITE);
  glow.addColorStop(0.15, color);
  glow.addColorStop(1, fade(color, 0));
  ctx.fillStyle = glow;
  ctx.beginPath();
  ctx.moveTo(...tail);
  ctx.quadraticCurveTo(...bend, head[0] + Math.sin(angle) * radius, head[1] - Math.cos(angle) * radius);
  ctx.arc(...head, radius, angle - Math.PI / 2, angle + Math.PI / 2);
  ctx.quadraticCurveTo(...bend, ...tail);
  ctx.fill();
}

function paintBurst(ctx: Context, { end, color }: Comet, left: number, radius: number) {
  ctx.strokeStyle = fade(color, left);
  ctx.lineWidth = radius * left;
  ctx.beginPath();
  ctx.arc(end.x, end.y, radius * (6 - 5 * left ** 2), 0, 2 * Math.PI);
  ctx.stroke();
}

/** Whether anything of a flight is still to be seen. */
export const isAloft = (scene: Scene, { at }: Flight) => scene.now < at + FLIGHT_MS + BURST_MS;

export function paintFlight(scene: Scene, flight: Flight, from: Panel, to: Panel) {
  const { ctx, ratio, main, look } = scene;
  const left = remaining(scene, flight.at, FLIGHT_MS);
  const might = mightOfRows(flight.rows);
  const usual = flight.to === main ? DANGER : flight.from === main ? ACCENT : AMBER;
  const color = flight.surge ? SURGE : usual;
  const end = { x: to.field.x - to.unit * 0.3, y: to.field.y + to.field.h - to.unit * 1.5 };
  const comet = { start: center(from.field), end, color };
  const radius = Math.max(2 * ratio, Math.max(from.unit, to.unit) * (0.14 + 0.5 * might * look.effects));

  // Cells show through whatever flies over them.
  ctx.globalAlpha = 0.4 + 0.35 * look.effects;
  if (left) {
    const escorts = ESCORT_LIFTS.slice(0, Math.floor((might * look.effects) / BIG));
    for (const lift of escorts) paintComet(ctx, comet, (1 - left) ** 1.25, radius * 0.5, lift);
    paintComet(ctx, comet, 1 - left, radius, 0.22);
  } else if (might >= BIG) paintBurst(ctx, comet, remaining(scene, flight.at + FLIGHT_MS, BURST_MS), radius);

  // A big attack's number is among its call-outs.
  if (left && might < BIG && from.unit >= 14 * ratio) {
    const { field, unit } = from;
    ctx.globalAlpha = Math.min(1, left * 2);
    const style = { size: unit * 1.1, color, align: "center", halo: WELL } as const;
    write(ctx, `+${flight.rows}`, field.x + field.w - unit, field.y - unit * (1.2 - left / 2), style);
  }
  ctx.globalAlpha = 1;
}
