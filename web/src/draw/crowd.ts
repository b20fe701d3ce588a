import type { Board } from "../engine/state";
import { nameColor } from "./caption";
import { paintCells, paintWell } from "./field";
import { sheet, write } from "./pen";
import { center, inset } from "./rect";
import { type Context, remaining, type Scene, type Subject } from "./scene";
import { DANGER, fade } from "./theme";

/** Boards often change together; past this many, a frame shows the rest as they were. */
const REPAINTS_A_FRAME = 10;
const KNOCKOUT_MS = 700;
/** Pixels by which a picture is larger than its box, for the frame. */
const BLEED = 2;

interface Picture {
  ctx: Context;
  signature: string;
}

/** Cells change only with a lock, so the count of pieces stands for them. */
const signatureOf = ({ pieces, piece, pending, due, end }: Readonly<Board>) =>
  `${pieces} ${piece?.kind} ${piece?.rot} ${piece?.x} ${piece?.y} ${pending} ${due} ${end}`;

/** Draws small boards from pictures that are repainted only when the board changes. */
export class Crowd {
  private readonly pictures = new Map<string, Picture>();
  private repaints = 0;
  private waiting = new Set<Picture>();
  private overdue = new Set<Picture>();

  beginFrame() {
    // Those that have waited longest go first, so that no board starves.
    this.overdue = new Set([...this.waiting].slice(0, REPAINTS_A_FRAME));
    this.repaints = this.overdue.size;
  }

  /** Drops the pictures, when the sizes that they were painted for are gone. */
  clear() {
    this.pictures.clear();
    this.waiting.clear();
  }

  paint(scene: Scene, subject: Subject) {
    const { ctx } = scene;
    const { box, field, seat, form, cell } = subject.panel;
    const frame = inset(box, -BLEED);
    const key = `${seat} ${form} ${cell}`;
    const picture = this.pictures.get(key) ?? { ctx: sheet(frame.w, frame.h), signature: "" };
    this.pictures.set(key, picture);

    const signature = signatureOf(subject.board) + scene.colorBlind;
    if (
      signature !== picture.signature &&
      !this.overdue.has(picture) &&
      this.repaints++ >= REPAINTS_A_FRAME
    ) {
      this.waiting.add(picture);
    } else {
      if (signature !== picture.signature) repaint({ ...scene, ctx: picture.ctx }, subject);
      picture.signature = signature;
      this.waiting.delete(picture);
    }
    ctx.drawImage(picture.ctx.canvas, frame.x, frame.y);

    const glow = scene.calm ? 0 : remaining(scene, subject.track.outAt, KNOCKOUT_MS);
    if (!glow) return;
    ctx.fillStyle = fade(DANGER, 0.7 * glow);
    ctx.fillRect(field.x, field.y, field.w, field.h);
  }
}

function repaint(scene: Scene, subject: Subject) {
  const { ctx, ratio, overlay } = scene;
  const { box, field, form, unit } = subject.panel;
  ctx.resetTransform();
  ctx.clearRect(0, 0, ctx.canvas.width, ctx.canvas.height);
  ctx.translate(BLEED - box.x, BLEED - box.y);
  ctx.globalAlpha = subject.track.out ? 0.6 : 1;
  paintWell(scene, subject);
  paintCells(scene, subject);
  if (form !== "named") return;
  write(ctx, subject.track.player.name, center(field).x, field.y + field.h + unit * 1.6, {
    size: Math.min(Math.max(unit * 1.7, 8 * ratio), 14 * ratio),
    color: nameColor(scene, subject),
    align: "center",
    prose: true,
    max: field.w + unit,
    halo: overlay ? "#000" : undefined,
  });
}
