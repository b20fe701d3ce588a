import { countLines } from "../engine/board";
import { LETTERS, type Lock } from "../engine/state";
import { say } from "../lang/say";
import { hasWings } from "./panel";
import { measure, write } from "./pen";
import { HOLD_DEPTH, leftColumn } from "./queue";
import { center } from "./rect";
import { remaining, type Scene, type Subject } from "./scene";
import { ACCENT, AMBER, SURGE, TEXT, WELL } from "./theme";

const CALLOUT_MS = 1500;
const SPIN_COLOR = "#d18cff";
const CLEARS = [undefined, "single", "double", "triple", "quad"] as const;

export interface Callout {
  text: string;
  color: string;
  /** In units. */
  size: number;
}

/** What a lock is praised for, line by line. `chain` counts its back-to-back clears. */
export function calloutsOf(lock: Lock, chain: number): Callout[] {
  const lines = countLines(lock.cleared);
  const spin = lock.spin !== "none";
  const clear = CLEARS[lines] ?? "quad";
  const piece = LETTERS[lock.piece.kind];
  return [
    spin && {
      text: lock.spin === "mini" ? say("stage.miniSpin", { piece }) : say("stage.spin", { piece }),
      color: SPIN_COLOR,
      size: 0.75,
    },
    lines > (spin ? 0 : 1) && {
      text: say(`stage.clear.${clear}`),
      color: lines === 4 ? ACCENT : TEXT,
      size: 1.05,
    },
    lock.back_to_back && { text: say("stage.backToBack", { chain }), color: AMBER, size: 0.7 },
    lock.surge > 0 && { text: say("stage.surgeSent", { rows: lock.surge }), color: SURGE, size: 1.05 },
    lock.combo > 0 && { text: say("stage.combo", { count: lock.combo }), color: TEXT, size: 0.7 },
    lock.perfect && { text: say("stage.perfectClear"), color: AMBER, size: 1.1 },
  ].filter((callout) => callout !== false);
}

/** Call-outs stand under the hold where there is one, and otherwise in the well, behind its cells. */
export function paintCallouts(scene: Scene, subject: Subject) {
  const { ctx } = scene;
  const { panel, track } = subject;
  const left = track.feat && !track.out ? remaining(scene, track.feat.at, CALLOUT_MS) : 0;
  if (!track.feat || !left) return;
  const { field, unit } = panel;
  const { lock, chain, at } = track.feat;
  const beside = hasWings(panel) && !lock.perfect;
  const space = beside ? leftColumn(subject) : { ...field, x: field.x + field.w * 0.05, w: field.w * 0.9 };
  const pop = scene.calm ? 1 : 1 - 0.3 * remaining(scene, at, 160) ** 3;
  let y = field.y + unit * (beside ? HOLD_DEPTH + 0.7 : 3);

  ctx.globalAlpha = Math.min(1, left * 4);
  for (const { text, color, size: units } of calloutsOf(lock, chain)) {
    const size = units * unit * (beside ? 1 : 1.2);
    const scale = pop * Math.min(1, space.w / measure(ctx, text, { size }).width);
    ctx.save();
    ctx.translate(beside ? space.x + space.w - unit * 0.1 : center(space).x, y + size / 2);
    ctx.transform(scale, 0, -0.14 * scale, scale, 0, 0);
    write(ctx, text, 0, 0, { size, color, align: beside ? "right" : "center", halo: WELL });
    ctx.restore();
    y += size * 1.2;
  }
  ctx.globalAlpha = 1;
}
