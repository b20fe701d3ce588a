import { nameColor } from "./caption";
import { digestOf, paintFalling, paintStack, paintWell } from "./field";
import { write } from "./pen";
import { center } from "./rect";
import { remaining, type Scene, type Subject } from "./scene";
import { DANGER, fade, WELL } from "./theme";

const KNOCKOUT_MS = 700;

/** Draws one of a crowd: a single picture, with no effect but a glow when it goes out. */
export function paintSmall(scene: Scene, subject: Subject) {
  const { box, field, seat } = subject.panel;
  const { piece, pending, due, end } = subject.board;
  scene.pictures.draw(scene, {
    name: `${seat} small`,
    area: box,
    signature: `${digestOf(subject.board)} ${piece?.kind} ${piece?.rot} ${piece?.x} ${piece?.y} ${pending} ${due} ${end}`,
    paint: (inner) => repaint(inner, subject),
    patient: true,
  });

  const glow = scene.calm ? 0 : remaining(scene, subject.track.outAt, KNOCKOUT_MS);
  if (!glow) return;
  scene.ctx.fillStyle = fade(DANGER, 0.7 * glow);
  scene.ctx.fillRect(field.x, field.y, field.w, field.h);
}

function repaint(scene: Scene, subject: Subject) {
  const { ctx, ratio, overlay } = scene;
  const { field, form, unit } = subject.panel;
  ctx.globalAlpha = subject.track.out ? 0.6 : 1;
  paintWell(scene, subject);
  paintStack(scene, subject);
  paintFalling(scene, subject);
  if (form !== "named") return;
  write(ctx, subject.track.player.name, center(field).x, field.y + field.h + unit * 1.6, {
    size: Math.min(Math.max(unit * 1.7, 8 * ratio), 14 * ratio),
    color: nameColor(scene, subject),
    align: "center",
    prose: true,
    max: field.w + unit,
    halo: overlay ? WELL : undefined,
  });
}
