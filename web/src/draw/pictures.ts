import { type Context, sheet } from "./pen";
import { inset, type Rect } from "./rect";

/** A part of the stage that changes less often than every frame. */
interface Part<Scene> {
  name: string;
  area: Rect;
  /** Everything that its look depends on. */
  signature: string;
  /** Paints it in the stage's coordinates. */
  paint(scene: Scene): void;
  /** It may be shown as it was for a few frames, when many others are waiting to be repainted. */
  patient?: boolean;
}

interface Picture {
  ctx: Context;
  signature?: string;
  framesLate: number;
}

/** Pixels by which a picture is larger than its area, for outlines and rounding. */
const BLEED = 3;
const PATIENT_REPAINTS_A_FRAME = 8;
const MAX_FRAMES_LATE = 15;

/** Keeps a picture of each part, and repaints it only when it changes. One that a frame does not use is dropped. */
export class Pictures<Scene extends { ctx: Context }> {
  private used = new Map<string, Picture>();
  private kept = new Map<string, Picture>();
  private repaints = 0;

  beginFrame() {
    [this.kept, this.used, this.repaints] = [this.used, new Map(), 0];
  }

  clear() {
    this.used.clear();
  }

  draw(scene: Scene, { name, area, signature, paint, patient }: Part<Scene>) {
    const frame = inset(area, -BLEED);
    const [x, y, w, h] = [Math.floor(frame.x), Math.floor(frame.y), Math.ceil(frame.w), Math.ceil(frame.h)];
    const key = `${name} ${w} ${h}`;
    const picture = this.kept.get(key) ?? { ctx: sheet(w, h), framesLate: 0 };
    this.used.set(key, picture);

    const { ctx } = picture;
    if (signature !== picture.signature && !(patient && this.postpone(picture))) {
      ctx.setTransform(1, 0, 0, 1, -x, -y);
      ctx.clearRect(x, y, w, h);
      paint({ ...scene, ctx });
      picture.signature = signature;
      picture.framesLate = 0;
    }
    scene.ctx.drawImage(ctx.canvas, x, y);
  }

  /** Whether a stale picture is to be shown once more. A blank one never is. */
  private postpone(picture: Picture): boolean {
    const busy = this.repaints++ >= PATIENT_REPAINTS_A_FRAME;
    return busy && picture.signature !== undefined && picture.framesLate++ < MAX_FRAMES_LATE;
  }
}
