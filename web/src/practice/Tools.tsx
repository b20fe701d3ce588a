import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { blankBoard, LETTERS } from "../engine/state";
import { resolveSettings } from "../net/api";
import type { Preset } from "../net/wire";
import { showsFigures } from "../screens/game/figures";
import { presetOptions } from "../screens/presets";
import { Slider } from "../settings/Slider";
import { toast } from "../ui/Toasts";
import { GRAVITIES, gravityStep, MAX_RATE, messy, preset, rate, redoFaults } from "./choices";
import { parsePieces, positionOf, queueOf, spell } from "./position";
import type { Sandbox } from "./sandbox";
import "../settings/settings.css";
import { say } from "../lang/say";

const ATTACKS = [1, 2, 4, 8];

const set =
  <T,>(choice: Signal<T>) =>
  (value: T) => {
    choice.value = value;
  };

function gravityName(rows: number | null): string {
  if (rows === null) return say("practice.asTheRules");
  if (rows === GRAVITIES.at(-2)) return say("common.instant");
  return rows === 0 ? say("practice.off") : say("practice.rowsASecond", { rows });
}

function Toggle({ label, choice }: { label: string; choice: Signal<boolean> }) {
  return (
    <label class="field inline">
      {label}
      <input type="checkbox" checked={choice.value} onChange={(e) => set(choice)(e.currentTarget.checked)} />
    </label>
  );
}

/** The board stays, unless it would be of another width. */
async function applyPreset(sandbox: Sandbox, name: Preset) {
  const { settings, tables } = await resolveSettings({ preset: name });
  const now = sandbox.now();
  preset.value = name;
  sandbox.open([
    settings.width === now.settings.width ? { ...now, settings, tables } : positionOf(settings, tables),
  ]);
}

function Queue({ sandbox }: { sandbox: Sandbox }) {
  const [draft, setDraft] = useState<{ text: string; error?: string }>();
  const position = sandbox.position.value && sandbox.now();
  const apply = (text: string) => {
    try {
      sandbox.setQueue(parsePieces(text, "queue"));
      setDraft(undefined);
    } catch (error) {
      setDraft({ text, error: (error as Error).message });
    }
  };
  return (
    <div class="queue">
      <label class="field">
        <span class="eyebrow">{say("practice.queue")}</span>
        <input
          autocapitalize="characters"
          autocomplete="off"
          spellcheck={false}
          value={draft?.text ?? spell(queueOf(position))}
          aria-invalid={!!draft?.error}
          onInput={(event) => setDraft({ text: event.currentTarget.value })}
          onChange={(event) => apply(event.currentTarget.value)}
          // The keys go back to the board.
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        />
      </label>
      <label class="field">
        <span class="eyebrow">{say("practice.hold")}</span>
        <select
          disabled={!position.settings.hold}
          value={position.board.hold}
          onChange={(event) => sandbox.edit({ hold: +event.currentTarget.value })}
        >
          {[...LETTERS.slice(0, -1)].map((letter, kind) => (
            <option key={kind} value={kind}>
              {kind ? letter : say("practice.none")}
            </option>
          ))}
        </select>
      </label>
      {draft?.error && (
        <p class="error" role="alert">
          {draft.error}
        </p>
      )}
    </div>
  );
}

/** All that can be chosen or changed, but for the cells. */
export function Tools({ sandbox }: { sandbox: Sandbox }) {
  const { settings, tables } = sandbox.position.value;
  return (
    <>
      <label class="field inline">
        <span class="pref-heading">{say("practice.rules")}</span>
        <select
          value={settings.preset}
          onChange={({ currentTarget }) =>
            applyPreset(sandbox, currentTarget.value as Preset).catch((error) =>
              toast(error.message, "error"),
            )
          }
        >
          {presetOptions().map(([name, text]) => (
            <option key={name} value={name}>
              {text}
            </option>
          ))}
        </select>
      </label>
      <Slider
        label={say("practice.gravity")}
        min={0}
        max={GRAVITIES.length - 1}
        value={gravityStep.value}
        text={gravityName(GRAVITIES[gravityStep.value] ?? null)}
        onInput={set(gravityStep)}
      />
      <Queue sandbox={sandbox} />
      <fieldset class="attacks">
        <legend>{say("practice.sendGarbage")}</legend>
        {ATTACKS.map((rows) => (
          <button
            key={rows}
            type="button"
            aria-label={say("practice.sendRows", { rows })}
            onClick={() => sandbox.attack(rows)}
          >
            +{rows}
          </button>
        ))}
      </fieldset>
      <Slider
        label={say("practice.steadyGarbage")}
        min={0}
        max={MAX_RATE}
        step={5}
        value={rate.value}
        text={rate.value ? say("practice.rowsAMinute", { rows: rate.value }) : say("practice.off")}
        onInput={set(rate)}
      />
      <Toggle label={say("practice.newHoleInEach")} choice={messy} />
      {showsFigures() && <Toggle label={say("practice.redoFinesseFault")} choice={redoFaults} />}
      <div class="row">
        <button type="button" onClick={() => sandbox.edit({ cells: blankBoard(true).cells, garbage: [] })}>
          {say("practice.clearTheBoard")}
        </button>
        <button type="button" onClick={() => sandbox.open([positionOf(settings, tables)])}>
          {say("practice.newGame")}
        </button>
      </div>
    </>
  );
}
