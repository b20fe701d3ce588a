// Brief answers to a lock or a knockout. Each is behind the cells or translucent, so none hides a cell.

import { countLines } from "../engine/board";
import { cellsOf } from "../engine/piece";
import { heatOf } from "./callouts";
import { FLIGHT_MS } from "./flights";
import { BIG, mightOfRows } from "./might";
import { columnX, rowY } from "./panel";
import { vertical } from "./pen";
import { center } from "./rect";
import { remaining, type Scene, type Subject } from "./scene";
import { colorOf } from "./sprites";
import { DANGER, fade, mix, WHITE } from "./theme";

const FLASH_MS = 170;
const TRAIL_MS = 220;
const JOLT_MS = 200;
const SWEEP_MS = 320;
const SPARK_MS = 620;
const SHAKE_MS = 300;
const BLOOM_MS = 650;
const KNOCKOUT_MS = 700;
const SPARKS_A_ROW = 12;

/** How far a board is knocked from its place: up by rising garbage, down by a hard drop. */
export function joltOf(scene: Scene, { panel, track: { lock } }: Subject): number {
  if (!lock) return 0;
  const force = lock.rose ? -0.15 - 0.04 * Math.min(lock.rose, 8) : lock.fell > 1 ? 0.09 : 0;
  return Math.round(force * scene.look.effects * panel.unit * remaining(scene, lock.at, JOLT_MS) ** 2);
}

/** How far a board is shaken sideways: as it sends a big attack, and as one lands on it. */
export function shakeOf(scene: Scene, { panel, track: { feat, struck } }: Subject): number {
  const sending = feat && feat.might >= BIG ? feat.might * remaining(scene, feat.at, SHAKE_MS) : 0;
  const landed = struck && scene.now >= struck.at + FLIGHT_MS;
  const taking = landed ? mightOfRows(struck.rows) * remaining(scene, struck.at + FLIGHT_MS, SHAKE_MS) : 0;
  const force = Math.max(sending, taking) * scene.look.effects;
  return Math.round(force * panel.unit * 0.3 * Math.sin(scene.now / 13));
}

/** A big clear lights the well from below, behind its cells, and sends a wave out from its frame. */
export function paintBloom(scene: Scene, { panel: { field, unit }, track: { feat } }: Subject) {
  const left = feat && feat.might >= BIG ? remaining(scene, feat.at, BLOOM_MS) : 0;
  if (!feat || !left) return;
  const { ctx } = scene;
  const { x, y, w, h } = field;
  const color = heatOf(feat.might);
  const strength = left * scene.look.effects;
  const height = h * (0.4 + 0.6 * feat.might);
  const glow = fade(color, strength * (0.2 + 0.35 * feat.might));
  ctx.fillStyle = vertical(ctx, y + h - height, y + h, fade(color, 0), glow);
  ctx.fillRect(x, y + h - height, w, height);

  const out = unit * (0.3 + 1.6 * feat.might * (1 - left ** 3));
  ctx.strokeStyle = fade(color, 0.6 * strength * left);
  ctx.lineWidth = unit * (0.1 + 0.3 * feat.might) * left;
  ctx.strokeRect(x - out, y - out, w + 2 * out, h + 2 * out);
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
    ctx.fillStyle = vertical(ctx, top, bottom, fade(color, 0), fade(color, 0.34 * left * scene.look.effects));
    ctx.fillRect(columnX(panel, x), top, panel.cell, bottom - top);
  }
}

export function paintFlash(scene: Scene, { panel, track: { lock } }: Subject) {
  const left = lock && !lock.lock.cleared ? remaining(scene, lock.at, FLASH_MS) : 0;
  if (!lock || !left) return;
  scene.ctx.fillStyle = fade(WHITE, 0.6 * left * scene.look.effects);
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
  const reach = 1 + 1.5 * feat.might;
  ctx.globalCompositeOperation = "lighter";
  ctx.globalAlpha = scene.look.effects;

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
      const x = center(field).x + across * (field.w + flown * cell * (2 + 5 * luck * reach));
      const size = cell * (0.08 + 0.14 * luck) * (0.4 + 0.6 * sparks);
      ctx.fillRect(x, y - flown * cell * (luck * 3.4 * reach - 0.8), size, size);
    }
  }
  ctx.globalAlpha = 1;
  ctx.globalCompositeOperation = "source-over";
}

/** The one effect of a small board: a glow when it goes out. */
export function paintKnockout(scene: Scene, { panel: { field }, track }: Subject) {
  const glow = remaining(scene, track.outAt, KNOCKOUT_MS);
  if (!glow) return;
  scene.ctx.fillStyle = fade(DANGER, 0.7 * glow * scene.look.effects);
  scene.ctx.fillRect(field.x, field.y, field.w, field.h);
}
