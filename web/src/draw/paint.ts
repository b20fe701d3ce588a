import { paintCallouts } from "./callouts";
import { paintCaption, paintEnding } from "./caption";
import { joltOf, paintBloom, paintFlash, paintKnockout, paintSweep, paintTrail, shakeOf } from "./effects";
import { digestOf, paintFalling, paintStack, paintWell } from "./field";
import { isAloft, paintFlight } from "./flights";
import { MAX_LARGE } from "./gallery";
import { paintCountdown, paintMarks, paintScore, paintStatus } from "./hud";
import type { Layout } from "./layout";
import { isSmall } from "./panel";
import { paintQueue } from "./queue";
import { type Scene, type Subject, subjectOf } from "./scene";

/** Paints one whole frame, but for the boards of the crowd. */
export function paint(scene: Scene, { panels, status, score }: Layout) {
  const { ctx, story, main } = scene;
  const { width, height } = ctx.canvas;
  ctx.clearRect(0, 0, width, height);
  scene.pictures.beginFrame();
  for (const panel of panels) {
    const subject = subjectOf(scene, panel);
    if (!subject) continue;
    if (!isSmall(panel)) paintLarge(scene, subject);
    else if (!scene.calm) paintKnockout(scene, subject);
    paintMarks(scene, panel);
  }
  if (status) paintStatus(scene, status);
  if (score) paintScore(scene, score);

  for (const flight of scene.calm ? [] : story.flights) {
    if (!isAloft(scene, flight)) continue;
    const [from, to] = [flight.from, flight.to].map((seat) => panels.find((panel) => panel.seat === seat));
    if (!from || !to) continue;
    // A player does not need the crowd's own quarrels flying across the field.
    const matters = main === null || from.seat === main || to.seat === main || story.tracks.size <= MAX_LARGE;
    if (matters) paintFlight(scene, flight, from, to);
  }
  paintCountdown(scene, (main !== null && panels[0]?.field) || { x: 0, y: 0, w: width, h: height });
}

function paintLarge(scene: Scene, subject: Subject) {
  const { ctx, calm } = scene;
  const { seat, form, field, box } = subject.panel;
  if (form !== "plain") paintQueue(scene, subject);
  paintCaption(scene, subject);
  scene.paintCharge?.(scene, subject);

  if (!calm) ctx.translate(shakeOf(scene, subject), joltOf(scene, subject));
  paintWell(scene, subject);
  if (!calm) {
    paintBloom(scene, subject);
    paintTrail(scene, subject);
  }
  paintCallouts(scene, subject);
  scene.pictures.draw(scene, {
    name: `${seat} stack`,
    area: { ...field, y: box.y, h: field.y + field.h - box.y },
    signature: `${digestOf(subject.board)} ${subject.track.out}`,
    paint: (inner) => paintStack(inner, subject),
  });
  paintFalling(scene, subject);
  if (!calm) {
    paintFlash(scene, subject);
    paintSweep(scene, subject);
  }
  paintEnding(scene, subject);
  ctx.resetTransform();
}
