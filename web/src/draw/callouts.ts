import { countLines } from "../engine/board";
import { LETTERS, type Lock } from "../engine/state";
import { say } from "../lang/say";
import { BIG } from "./might";
import { hasWings } from "./panel";
import { measure, write } from "./pen";
import { HOLD_DEPTH, leftColumn } from "./queue";
import { center, type Rect } from "./rect";
import { remaining, type Scene, type Subject } from "./scene";
import type { Locked } from "./story";
import { ACCENT, AMBER, SURGE, TEXT, WELL } from "./theme";

const CALLOUT_MS = 1500;
const SLANT = 0.14;
/** The height that call-outs may take, beside the well and in it, in units. */
const DEPTH = { beside: 4.8, within: 11 };
const SPIN_COLOR = "#d18cff";
const CLEARS = [undefined, "single", "double", "triple", "quad"] as const;

export interface Callout {
  text: string;
  color: string;
  /** In units. */
  size: number;
}

/** A count's line grows with it. */
const grown = (count: number) => 0.65 + 0.05 * Math.min(count, 8);

/** What a lock is praised for, line by line. `chain` counts its back-to-back clears, and `terse` allows jargon. */
export function calloutsOf(lock: Lock, chain: number, terse: boolean): Callout[] {
  const lines = countLines(lock.cleared);
  const spin = lock.spin !== "none";
  const clear = CLEARS[lines] ?? "quad";
  const piece = LETTERS[lock.piece.kind];
  const spun = lock.spin === "mini" ? say("stage.miniSpin", { piece }) : say("stage.spin", { piece });
  const chained = terse ? say("stage.backToBack", { chain }) : say("stage.plain.backToBack", { chain });
  return [
    spin && {
      text: terse ? spun : say("stage.plain.spin"),
      color: SPIN_COLOR,
      size: 0.75,
    },
    lines > (spin ? 0 : 1) && {
      text: say(`stage.clear.${clear}`),
      color: lines === 4 ? ACCENT : TEXT,
      size: 1.05,
    },
    lock.back_to_back && { text: chained, color: AMBER, size: grown(chain) },
    lock.surge > 0 && { text: say("stage.surgeSent", { rows: lock.surge }), color: SURGE, size: 1.05 },
    lock.combo > 0 && {
      text: say("stage.combo", { count: lock.combo }),
      color: TEXT,
      size: grown(lock.combo),
    },
    lock.perfect && { text: say("stage.perfectClear"), color: AMBER, size: 1.1 },
  ].filter((callout) => callout !== false);
}

/** The colour of a feat's number and glow, which heats up with its might. */
export const heatOf = (might: number) => (might < 0.5 ? ACCENT : might < 0.8 ? AMBER : SURGE);

function paintLines({ ctx, chosen, story }: Scene, feat: Locked, area: Rect, unit: number, beside: boolean) {
  const { lock, chain, spike, might } = feat;
  const lines = calloutsOf(lock, chain, chosen.showFigures);
  if (!beside && spike >= 4 && story.tracks.size > 1)
    lines.unshift({ text: `+${spike}`, color: heatOf(might), size: 2 });
  const depth = lines.reduce((sum, { size }) => sum + size * 1.2, 0);
  const scale = Math.min(unit * (beside ? 1 : 1.1 + might), area.h / depth);
  let y = area.y;
  for (const { text, color, size: units } of lines) {
    const wanted = { size: units * scale, max: area.w * 0.94, least: 1 };
    const { size } = measure(ctx, text, wanted);
    ctx.save();
    ctx.translate(beside ? area.x + area.w - unit * 0.1 : center(area).x, y + size * 0.6);
    ctx.transform(1, 0, -SLANT, 1, 0, 0);
    write(ctx, text, 0, 0, { ...wanted, color, align: beside ? "right" : "center", halo: WELL });
    ctx.restore();
    y += size * 1.2;
  }
}

/** Call-outs stand under the hold. Big ones, and all where there is no room, stand in the well, behind its cells. */
export function paintCallouts(scene: Scene, subject: Subject) {
  const { ctx } = scene;
  const { panel, track } = subject;
  const { feat } = track;
  const left = feat && !track.out ? remaining(scene, feat.at, CALLOUT_MS) : 0;
  // The lock's own frame has the stack, the trays and the figures to repaint.
  if (!feat || !left || feat.at === scene.now) return;
  const { field, unit } = panel;
  const beside = hasWings(panel) && feat.might < BIG;
  const area = beside
    ? { ...leftColumn(subject), y: field.y + unit * (HOLD_DEPTH + 0.6), h: unit * DEPTH.beside }
    : { ...field, y: field.y + unit * 2.5, h: unit * DEPTH.within };
  const pop = scene.calm ? 1 : 1 - 0.3 * scene.look.effects * remaining(scene, feat.at, 160) ** 3;

  ctx.save();
  ctx.globalAlpha = Math.min(1, left * 4);
  ctx.transform(pop, 0, 0, pop, center(area).x * (1 - pop), (area.y + unit) * (1 - pop));
  scene.pictures.draw(scene, {
    name: `${panel.seat} callouts`,
    area,
    signature: `${feat.at}`,
    paint: (inner) => paintLines(inner, feat, area, unit, beside),
  });
  ctx.restore();
}
