import { type Context, sheet } from "./pen";
import { inset, type Rect } from "./rect";

/** A part of the stage that changes less often than every frame. */
interface Part<Scene> {
  name: string;
  area: Rect;
  /** Everything that its look depends on. */
  signature: string;
  /** Whether its old picture may stand for a moment, while others are repainted. */
  patient?: boolean;
  /** Paints it in the stage's coordinates. */
  paint(scene: Scene): void;
}

interface Picture {
  ctx: Context;
  signature?: string;
  /** When it was last seen to be right. */
  freshAt: number;
}

/** Pixels by which a picture is larger than its area, for outlines and rounding. */
const BLEED = 3;
/** A lock changes many parts at once. The patient ones take turns over the frames of this long. */
const PATIENCE_MS = 60;

/** Keeps a picture of each part, and repaints it only when it changes. One that a frame does not use is dropped. */
export class Pictures<Scene extends { ctx: Context; now: number }> {
  private used = new Map<string, Picture>();
  private kept = new Map<string, Picture>();
  private repainted = false;

  beginFrame() {
    this.repainted = false;
    [this.kept, this.used] = [this.used, new Map()];
  }

  clear() {
    this.used.clear();
  }

  draw(scene: Scene, { name, area, signature, patient, paint }: Part<Scene>) {
    const frame = inset(area, -BLEED);
    const [x, y, w, h] = [Math.floor(frame.x), Math.floor(frame.y), Math.ceil(frame.w), Math.ceil(frame.h)];
    const key = `${name} ${w} ${h}`;
    const picture = this.kept.get(key) ?? { ctx: sheet(w, h), freshAt: -Infinity };
    this.used.set(key, picture);

    const { ctx } = picture;
    const waits = patient && this.repainted && scene.now - picture.freshAt < PATIENCE_MS;
    if (signature !== picture.signature && !waits) {
      ctx.setTransform(1, 0, 0, 1, -x, -y);
      ctx.clearRect(x, y, w, h);
      paint({ ...scene, ctx });
      picture.signature = signature;
      this.repainted = true;
    }
    if (signature === picture.signature) picture.freshAt = scene.now;
    scene.ctx.drawImage(ctx.canvas, x, y);
  }
}
