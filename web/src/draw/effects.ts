// Brief answers to a lock or a knockout. Each is behind the cells or translucent, so none hides a cell.

import { countLines } from "../engine/board";
import { cellsOf } from "../engine/piece";
import { columnX, type Panel, rowY } from "./panel";
import { vertical, write } from "./pen";
import { center } from "./rect";
import { remaining, type Scene, type Subject } from "./scene";
import { colorOf } from "./sprites";
import type { Flight } from "./story";
import { ACCENT, AMBER, DANGER, fade, mix, SURGE, WELL, WHITE } from "./theme";

const FLASH_MS = 170;
const TRAIL_MS = 220;
const JOLT_MS = 200;
const SWEEP_MS = 320;
const SPARK_MS = 620;
const FLIGHT_MS = 480;
const KNOCKOUT_MS = 700;
const SPARKS_A_ROW = 12;

/** How far a board is knocked from its place: up by rising garbage, down by a hard drop. */
export function joltOf(scene: Scene, { panel, track: { lock } }: Subject): number {
  if (!lock) return 0;
  const force = lock.rose ? -0.15 - 0.04 * Math.min(lock.rose, 8) : lock.fell > 1 ? 0.09 : 0;
  return Math.round(force * panel.unit * remaining(scene, lock.at, JOLT_MS) ** 2);
}

export function paintTrail(scene: Scene, { panel, track: { lock } }: Subject) {
  const left = lock && lock.fell > 1 ? remaining(scene, lock.at, TRAIL_MS) : 0;
  if (!lock || !left) return;
  const { ctx } = scene;
  const { piece } = lock.lock;
  const color = colorOf(scene, piece.kind);
  const tops = new Map<number, number>();
  for (const [x, y] of cellsOf(piece)) tops.set(x, Math.max(y, tops.get(x) ?? y));
  for (const [x, y] of tops) {
    const bottom = rowY(panel, y + lock.rose);
    const top = Math.max(panel.field.y, bottom - lock.fell * panel.cell * (0.4 + 0.6 * left));
    if (top >= bottom) continue;
    ctx.fillStyle = vertical(ctx, top, bottom, fade(color, 0), fade(color, 0.34 * left));
    ctx.fillRect(columnX(panel, x), top, panel.cell, bottom - top);
  }
}

export function paintFlash(scene: Scene, { panel, track: { lock } }: Subject) {
  const left = lock && !lock.lock.cleared ? remaining(scene, lock.at, FLASH_MS) : 0;
  if (!lock || !left) return;
  scene.ctx.fillStyle = fade(WHITE, 0.6 * left);
  for (const [x, y] of cellsOf(lock.lock.piece)) {
    const top = rowY(panel, y + lock.rose);
    if (top >= panel.box.y) scene.ctx.fillRect(columnX(panel, x), top, panel.cell, panel.cell);
  }
}

/** Each cleared row is a band of light that runs to the walls and thins, and throws sparks. */
export function paintSweep(scene: Scene, { panel, track: { feat } }: Subject) {
  const sparks = feat ? remaining(scene, feat.at, SPARK_MS) : 0;
  if (!feat || !sparks) return;
  const { ctx } = scene;
  const { field, cell } = panel;
  const { piece, cleared, spin } = feat.lock;
  const band = remaining(scene, feat.at, SWEEP_MS);
  const color = countLines(cleared) === 4 || spin !== "none" ? colorOf(scene, piece.kind) : "#9cc8ff";
  const flown = 1 - sparks ** 2;
  const glow = [
    fade(color, 0.3 * band),
    fade(mix(color, WHITE, 0.7), 0.85 * band ** 0.6),
    fade(color, 0.3 * band),
  ];
  ctx.globalCompositeOperation = "lighter";

  for (let row = 0; row < 4; row++) {
    if (!(cleared & (1 << row))) continue;
    const y = rowY(panel, piece.y + row) + cell / 2;
    const [w, h] = [field.w * (1 - band ** 6 * 0.7), cell * band ** 0.7];
    ctx.fillStyle = vertical(ctx, y - cell / 2, y + cell / 2, ...glow);
    ctx.fillRect(center(field).x - w / 2, y - h / 2, w, h);

    ctx.fillStyle = fade(color, sparks);
    for (let i = 0; i < SPARKS_A_ROW; i++) {
      const across = (i + 0.5) / SPARKS_A_ROW - 0.5;
      const luck = Math.abs(Math.sin(feat.at + i * 12.9 + row * 78.2) * 437.5) % 1;
      const x = center(field).x + across * (field.w + flown * cell * (2 + 5 * luck));
      const size = cell * (0.08 + 0.14 * luck) * (0.4 + 0.6 * sparks);
      ctx.fillRect(x, y - flown * cell * (luck * 3.4 - 0.8), size, size);
    }
  }
  ctx.globalCompositeOperation = "source-over";
}

/** The one effect of a small board: a glow when it goes out. */
export function paintKnockout(scene: Scene, { panel: { field }, track }: Subject) {
  const glow = remaining(scene, track.outAt, KNOCKOUT_MS);
  if (!glow) return;
  scene.ctx.fillStyle = fade(DANGER, 0.7 * glow);
  scene.ctx.fillRect(field.x, field.y, field.w, field.h);
}

/** An attack is a comet that arcs from the sender's field to the foot of the target's meter. */
export function paintFlight(scene: Scene, flight: Flight, from: Panel, to: Panel) {
  const left = remaining(scene, flight.at, FLIGHT_MS);
  if (!left) return;
  const { ctx, ratio, main } = scene;
  const start = center(from.field);
  const end = { x: to.field.x - to.unit * 0.3, y: to.field.y + to.field.h - to.unit * 1.5 };
  const lift = Math.hypot(end.x - start.x, end.y - start.y) * 0.22;
  const at = (time: number) => {
    const t = Math.max(0, time) ** 1.5;
    return [
      start.x + (end.x - start.x) * t,
      start.y + (end.y - start.y) * t - lift * 4 * t * (1 - t),
    ] as const;
  };
  const usual = flight.to === main ? DANGER : flight.from === main ? ACCENT : AMBER;
  const color = flight.surge ? SURGE : usual;
  const radius = Math.max(
    2 * ratio,
    Math.max(from.unit, to.unit) * (0.14 + 0.025 * Math.min(flight.rows, 8)),
  );

  const [head, bend, tail] = [at(1 - left), at(0.86 - left), at(0.72 - left)];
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

  if (from.unit < 14 * ratio) return;
  ctx.globalAlpha = Math.min(1, left * 2);
  const style = { size: from.unit * 1.1, color, align: "center", halo: WELL } as const;
  write(
    ctx,
    `+${flight.rows}`,
    from.field.x + from.field.w - from.unit,
    from.field.y - from.unit * (1.2 - left / 2),
    style,
  );
  ctx.globalAlpha = 1;
}
