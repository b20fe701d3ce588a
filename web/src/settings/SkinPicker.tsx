import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Context } from "../draw/pen";
import { stamper } from "../draw/sprites";
import { LETTERS } from "../engine/state";
import { say } from "../lang/say";
import { prefs, setPrefs } from "../prefs/prefs";
import { SKINS, type Skin } from "../prefs/schema";

const SAMPLE = ["J..T.", "JSTTT", "ZSSOO"];
const COLUMNS = 5;
/** In CSS pixels, at the most. */
const CELL = 22;

/** A few cells as the stage would draw them. */
function Sample({ blockSkin }: { blockSkin: Skin }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const cell = Math.round(CELL * devicePixelRatio);
  useLayoutEffect(() => {
    const ctx = canvas.current?.getContext("2d") as Context;
    const stamp = stamper({ ctx, look: { ...prefs.peek(), blockSkin } }, cell, "locked");
    ctx.clearRect(0, 0, ctx.canvas.width, ctx.canvas.height);
    for (const [y, row] of SAMPLE.entries()) {
      for (const [x, letter] of [...row].entries()) {
        if (letter !== ".") stamp(LETTERS.indexOf(letter), x * cell, y * cell);
      }
    }
  }, [blockSkin, cell, prefs.value.colorBlind]);
  return (
    <canvas
      ref={canvas}
      width={COLUMNS * cell}
      height={SAMPLE.length * cell}
      style={{ width: `${COLUMNS * CELL}px` }}
    />
  );
}

export function SkinPicker() {
  const name = useId();
  return (
    <div class="choice pref-skins" role="radiogroup" aria-label={say("settings.blocks")}>
      {SKINS.map((blockSkin) => (
        <label key={blockSkin}>
          <input
            type="radio"
            name={name}
            checked={blockSkin === prefs.value.blockSkin}
            onChange={() => setPrefs({ blockSkin })}
          />
          <Sample blockSkin={blockSkin} />
          {say(`settings.skin.${blockSkin}`)}
        </label>
      ))}
    </div>
  );
}
