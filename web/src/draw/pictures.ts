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
}

interface Picture {
  ctx: Context;
  signature?: string;
}

/** Pixels by which a picture is larger than its area, for outlines and rounding. */
const BLEED = 3;

/** Keeps a picture of each part, and repaints it only when it changes. One that a frame does not use is dropped. */
export class Pictures<Scene extends { ctx: Context }> {
  private used = new Map<string, Picture>();
  private kept = new Map<string, Picture>();

  beginFrame() {
    [this.kept, this.used] = [this.used, new Map()];
  }

  clear() {
    this.used.clear();
  }

  draw(scene: Scene, { name, area, signature, paint }: Part<Scene>) {
    const frame = inset(area, -BLEED);
    const [x, y, w, h] = [Math.floor(frame.x), Math.floor(frame.y), Math.ceil(frame.w), Math.ceil(frame.h)];
    const key = `${name} ${w} ${h}`;
    const picture = this.kept.get(key) ?? { ctx: sheet(w, h) };
    this.used.set(key, picture);

    const { ctx } = picture;
    if (signature !== picture.signature) {
      ctx.setTransform(1, 0, 0, 1, -x, -y);
      ctx.clearRect(x, y, w, h);
      paint({ ...scene, ctx });
      picture.signature = signature;
    }
    scene.ctx.drawImage(ctx.canvas, x, y);
  }
}
