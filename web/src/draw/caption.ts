// The words around a board: name, wins, ping and live statistics.

import { say } from "../lang/say";
import { type Figure, figuresOf } from "./figures";
import { LEAST_TYPE, nameColor, nameOf, paintPlate, pingOf } from "./nameplate";
import { card, write, writeFigure } from "./pen";
import { leftColumn } from "./queue";
import { center, cutLeft, cutTop, type Rect } from "./rect";
import type { Scene, Subject } from "./scene";
import { ACCENT, DANGER, DIM, fade, PANEL, WELL } from "./theme";

const NOTHING_JUDGED = { clean: 0, judged: 0 };

/** Each strip of words is a picture of its own, since text is slow to draw and most of it seldom changes. */
export function paintCaption(scene: Scene, subject: Subject) {
  const { round, tracks } = scene.story;
  const { seat, form, field, box } = subject.panel;
  const { out, player } = subject.track;
  const finesse = seat === round.seat ? (scene.finesse ?? NOTHING_JUDGED) : undefined;
  const figures = figuresOf(subject.board, round, tracks.size === 1, scene.chosen, finesse);
  const strip = (name: string, area: Rect, shown: unknown, paint: (inner: Scene) => void) =>
    scene.pictures.draw(scene, {
      name: `${seat} ${name}`,
      area,
      signature: `${shown} ${out} ${player.wins}`,
      patient: true,
      paint,
    });
  const [head] = cutTop(box, field.y - box.y);
  const [, foot] = cutTop(box, head.h + field.h);
  const ping = pingOf(scene, subject);

  if (form === "plain") {
    const rates = scene.chosen.showFigures && hasSmallPrint(scene, subject) ? figures.slice(0, 2) : [];
    strip("byline", foot, [rates, ping], (inner) => paintByline(inner, subject, rates));
  } else if (form === "narrow") {
    const first = figures.slice(0, 3);
    if (tracks.size === 1)
      return strip("figures", foot, first, (inner) => paintFigureRow(inner, subject, first));
    const [, corner] = cutLeft(head, field.x + field.w - box.x);
    strip("figures", corner, first, (inner) => paintFigureList(inner, subject, first));
    strip("plate", foot, ping, (inner) => paintPlate(inner, subject));
  } else {
    const step = subject.panel.unit * 2.2;
    const [, column] = cutTop(leftColumn(subject), field.h - figures.length * step);
    if (scene.overlay) card(scene.ctx, column, subject.panel.unit * 0.25, PANEL);
    for (const [i, figure] of figures.entries()) {
      const area = { ...column, y: column.y + i * step, h: step };
      strip(figure[0], area, figure, (inner) => paintFigure(inner, subject, area, figure));
    }
    if (form !== "solo") strip("plate", foot, ping, (inner) => paintPlate(inner, subject));
  }
}

function paintFigure(
  { ctx, overlay, ratio }: Scene,
  { panel: { unit } }: Subject,
  area: Rect,
  [label, value]: Figure,
) {
  const x = area.x + area.w - unit * (overlay ? 0.35 : 0.1);
  write(ctx, label, x, area.y + unit * 0.6, {
    size: Math.max(unit * 0.42, 8 * ratio),
    color: DIM,
    align: "right",
    max: x - area.x,
  });
  writeFigure(ctx, value, x, area.y + unit * 1.45, { size: unit * 1.05, align: "right", max: x - area.x });
}

function paintFigureRow({ ctx }: Scene, { panel: { field, unit } }: Subject, figures: Figure[]) {
  const y = field.y + field.h;
  for (const [i, [label, value]] of figures.entries()) {
    const x = field.x + ((i + 0.5) * field.w) / figures.length;
    writeFigure(ctx, value, x, y + unit * 0.58, { size: unit * 0.68, align: "center", max: field.w / 3 });
    write(ctx, label, x, y + unit * 1.22, {
      size: unit * 0.38,
      color: DIM,
      align: "center",
      max: field.w / 3.2,
    });
  }
}

/** Above the narrow form's column, a figure to a line. */
function paintFigureList({ ctx }: Scene, { panel: { field, unit, box } }: Subject, figures: Figure[]) {
  const left = field.x + field.w + unit * 0.35;
  const right = box.x + box.w - unit * 0.05;
  for (const [i, [label, value]] of figures.entries()) {
    const y = field.y - unit * (0.42 + 0.6 * (figures.length - 1 - i));
    const taken = writeFigure(ctx, value, right, y, { size: unit * 0.5, align: "right", max: unit * 1.3 });
    write(ctx, label, left, y, { size: unit * 0.38, color: DIM, max: right - left - taken - unit * 0.1 });
  }
}

const smallPrintSize = ({ ratio }: Scene, { panel }: Subject) => Math.max(panel.unit * 0.62, 9 * ratio);

/** Whether a byline has room for its second line, of rates and ping. */
const hasSmallPrint = (scene: Scene, subject: Subject) => smallPrintSize(scene, subject) < subject.panel.unit;

function paintByline(scene: Scene, subject: Subject, figures: Figure[]) {
  const { ctx, ratio, overlay } = scene;
  const { field, unit, box } = subject.panel;
  const { wins } = subject.track.player;
  const name = nameOf(scene, subject);
  const [x, y] = [center(field).x, field.y + field.h];
  if (overlay) card(ctx, { x: field.x, y: y + unit * 0.25, w: field.w, h: unit * 2.7 }, unit * 0.25, PANEL);

  const size = smallPrintSize(scene, subject);
  const roomy = figures.length > 0;
  const title = wins && !overlay ? `★${wins} \u2068${name}\u2069` : name;
  const max = overlay ? field.w - unit / 2 : box.w - unit;
  const style = {
    size: Math.max(unit * 0.95, 10 * ratio),
    color: nameColor(scene, subject),
    least: LEAST_TYPE * ratio,
    max,
    depth: roomy ? 0 : unit * 2.6,
    prose: true,
  };
  write(ctx, title, x, y + unit * (roomy ? 1.05 : 1.5), { ...style, align: "center" });
  if (!roomy) return;
  const ms = pingOf(scene, subject);
  const parts = [
    ...figures.map(([label, value]) => `${value} ${label}`),
    ...(ms && !overlay ? [say("common.milliseconds", { ms })] : []),
  ];

  const line = parts.slice(0, size * 16 < box.w ? 3 : 2).join("  ");
  write(ctx, line, x, y + unit * 2.25, { size, color: DIM, align: "center", prose: true, max });
}

/** Says across the field that its game is over. */
export function paintEnding({ ctx }: Scene, { panel: { field }, board, track }: Subject) {
  if (!board.end) return;
  const size = Math.min(field.w * 0.17, field.h * 0.1);
  const { x, y } = center(field);
  const color = track.out ? DANGER : ACCENT;
  card(ctx, { x: field.x, y: y - size, w: field.w, h: size * 2 }, 0, fade(WELL, 0.85));
  const word = track.out
    ? board.end === "forfeit"
      ? say("stage.endLeft")
      : say("stage.endOut")
    : say("stage.endFinish");
  write(ctx, word, x, y, { size, color, align: "center", max: field.w * 0.9 });
}
