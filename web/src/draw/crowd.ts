import { edgeOf, paintFalling, paintStack, paintWell } from "./field";
import { LEADING } from "./fit";
import { LEAST_TYPE, nameColor, nameOf } from "./nameplate";
import type { Panel } from "./panel";
import { type Context, measure, resize, write } from "./pen";
import { center, inset } from "./rect";
import { Rota } from "./rota";
import { type Scene, type Subject, subjectOf } from "./scene";
import { WELL } from "./theme";

/** The small boards. They stay on a canvas of their own, under the stage's, so one at rest needs no drawing. */
export class Crowd {
  private rota = new Rota(0);
  /** By place. */
  private signatures: string[] = [];

  constructor(private readonly ctx: Context) {}

  /** Starts afresh, on a blank canvas. With nobody on it that has no size, since each pixel is composited. */
  reset(places: number, stage: HTMLCanvasElement, ratio: number) {
    const { width, height } = places > 0 ? stage : { width: 0, height: 0 };
    resize(this.ctx.canvas, width, height, ratio);
    this.rota = new Rota(places);
    this.signatures = [];
  }

  /** Until the next reset the panels must keep their places, though other seats may come to them. */
  paint(scene: Scene, panels: readonly Panel[]) {
    const inner = { ...scene, ctx: this.ctx };
    this.rota.run((place) => this.refresh(inner, place, panels[place]));
  }

  /** Repaints a board if it has changed, and says whether it had. */
  private refresh(scene: Scene, place: number, panel?: Panel): boolean {
    const subject = panel && subjectOf(scene, panel);
    if (!subject) return false;
    const signature = signatureOf(subject);
    if (signature === this.signatures[place]) return false;
    this.signatures[place] = signature;
    repaint(scene, subject);
    return true;
  }
}

/** Cells change only by a lock or by garbage, so their counts stand in for a hundred digests. */
function signatureOf({ panel, board }: Subject): string {
  const { pieces, received, piece, pending, due, end } = board;
  return `${panel.seat} ${pieces} ${received} ${piece?.kind} ${piece?.rot} ${piece?.x} ${piece?.y} ${pending} ${due} ${end}`;
}

/** A frame stands out of its box at the top and the right, into the margins of the neighbours' boxes. */
function erase(ctx: Context, panel: Panel) {
  const { box, field } = panel;
  const edge = edgeOf(panel);
  const frame = inset(field, -edge);
  const left = Math.min(box.x + edge, frame.x);
  const bottom = Math.max(box.y + box.h - edge, frame.y + frame.h);
  ctx.clearRect(left, frame.y, box.x + box.w + edge - left, bottom - frame.y);
}

function repaint(scene: Scene, subject: Subject) {
  const { ctx, ratio, overlay } = scene;
  const { box, field, form, unit } = subject.panel;
  erase(ctx, subject.panel);
  ctx.globalAlpha = subject.track.out ? 0.6 : 1;
  paintWell(scene, subject);
  paintStack(scene, subject);
  paintFalling(scene, subject);
  if (form === "tiny") return;
  const top = field.y + field.h + edgeOf(subject.panel);
  const depth = box.y + box.h - edgeOf(subject.panel) - top;
  const name = nameOf(scene, subject);
  const style = {
    size: Math.min(Math.max(unit * (form === "titled" ? 2.4 : 1.7), 8 * ratio), 14 * ratio),
    least: LEAST_TYPE * ratio,
    color: nameColor(scene, subject),
    align: "center",
    prose: true,
    max: field.w + unit,
    depth,
    halo: overlay ? WELL : undefined,
  } as const;
  const { lines, size } = measure(ctx, name, style);
  const height = Math.min(depth, (lines.length * LEADING + 0.6) * size);
  write(ctx, name, center(field).x, top + height / 2, style);
}
