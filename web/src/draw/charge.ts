// The back-to-back chain, as a ring that fills a segment with each clear and then holds the surge.
import { surgeOf } from "../engine/reward";
import { say } from "../lang/say";
import { hasWings } from "./panel";
import { card, write, writeFigure } from "./pen";
import { rightColumn } from "./queue";
import { center, cutTop } from "./rect";
import { remaining, type Scene, type Subject } from "./scene";
import { AMBER, DIM, EDGE, fade, PANEL, SURGE, TEXT } from "./theme";

const BURST_MS = 700;
/** The height of its card, in units. Six previews leave as much. */
const DEPTH = 3.85;
/** Between segments, in radians. */
const GAP = 0.22;

/** It has a card under the previews where there are wings, and otherwise stands over the field's left corner. */
export function paintCharge(scene: Scene, subject: Subject) {
  const { ctx, calm } = scene;
  const { rules, tick } = scene.story.round;
  const { panel, board, track } = subject;
  const { field, unit, cell } = panel;
  const segments = rules.surge_at;
  const chain = track.out ? 0 : board.back_to_back;
  const burst = !calm && track.feat?.lock.surge ? remaining(scene, track.feat.at, BURST_MS) : 0;
  const wings = hasWings(panel);
  if (!segments || !(wings || chain || burst)) return;

  const surge = surgeOf({ tick }, rules, chain);
  const [, tray] = cutTop(rightColumn(subject), field.h - DEPTH * unit);
  const x = wings ? center(tray).x : field.x + cell;
  const y = wings ? tray.y + unit * 2.35 : field.y - cell;
  const radius = wings ? unit * 1.05 : cell * 0.72;
  const ring = (color: string, scale: number, width: number, from = 0, to = 2 * Math.PI) => {
    ctx.strokeStyle = color;
    ctx.lineWidth = radius * width;
    ctx.beginPath();
    ctx.arc(x, y, radius * scale, from - Math.PI / 2, to - Math.PI / 2);
    ctx.stroke();
  };

  const paint = ({ ctx }: Scene) => {
    if (wings) {
      card(ctx, tray, unit * 0.25, PANEL);
      const style = { size: Math.max(unit * 0.42, 8 * scene.ratio), color: surge ? SURGE : DIM };
      write(ctx, surge ? say("stage.surge") : say("stage.chain"), x, tray.y + unit * 0.6, {
        ...style,
        align: "center",
        max: tray.w * 0.92,
      });
    }
    const color = surge ? SURGE : chain ? TEXT : DIM;
    const style = { size: radius * (surge ? 1.05 : 0.85), max: radius * 1.4, color };
    writeFigure(ctx, `${surge || chain}`, x, y, { ...style, align: "center" });
  };
  const area = wings ? tray : { x: x - radius, y: y - radius, w: 2 * radius, h: 2 * radius };
  scene.pictures.draw(scene, { name: `${panel.seat} charge`, area, signature: `${chain} ${surge}`, paint });

  if (surge) {
    ring(fade(SURGE, calm ? 0.25 : 0.25 + 0.12 * Math.sin(scene.now / 200)), 1, 0.55);
    ring(SURGE, 1, 0.22);
  } else {
    const step = (2 * Math.PI) / segments;
    for (let i = 0; i < segments; i++) {
      ring(i < chain ? AMBER : EDGE, 1, 0.22, i * step + GAP / 2, (i + 1) * step - GAP / 2);
    }
  }
  if (burst) ring(fade(SURGE, burst), 3 - 2 * burst ** 2, 0.4 * burst);
}
