import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { blankBoard, LETTERS } from "../engine/state";
import { resolveSettings } from "../net/api";
import type { Preset } from "../net/wire";
import { PRESETS } from "../screens/presets";
import { Slider } from "../settings/Slider";
import { toast } from "../ui/Toasts";
import { GRAVITIES, gravityStep, MAX_RATE, messy, preset, rate, redoFaults } from "./choices";
import { parsePieces, positionOf, queueOf, spell } from "./position";
import type { Sandbox } from "./sandbox";
import "../settings/settings.css";

const ATTACKS = [1, 2, 4, 8];

const set =
  <T,>(choice: Signal<T>) =>
  (value: T) => {
    choice.value = value;
  };

function gravityName(rows: number | null): string {
  if (rows === null) return "As the rules";
  if (rows === GRAVITIES.at(-2)) return "Instant";
  return rows === 0 ? "Off" : `${rows} ${rows === 1 ? "row" : "rows"} a second`;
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
        <span class="eyebrow">Queue</span>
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
        <span class="eyebrow">Hold</span>
        <select
          disabled={!position.settings.hold}
          value={position.board.hold}
          onChange={(event) => sandbox.edit({ hold: +event.currentTarget.value })}
        >
          {[...LETTERS.slice(0, -1)].map((letter, kind) => (
            <option key={kind} value={kind}>
              {kind ? letter : "None"}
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
        <span class="pref-heading">Rules</span>
        <select
          value={settings.preset}
          onChange={({ currentTarget }) =>
            applyPreset(sandbox, currentTarget.value as Preset).catch((error) =>
              toast(error.message, "error"),
            )
          }
        >
          {PRESETS.map(([name, text]) => (
            <option key={name} value={name}>
              {text}
            </option>
          ))}
        </select>
      </label>
      <Slider
        label="Gravity"
        min={0}
        max={GRAVITIES.length - 1}
        value={gravityStep.value}
        text={gravityName(GRAVITIES[gravityStep.value] ?? null)}
        onInput={set(gravityStep)}
      />
      <Queue sandbox={sandbox} />
      <fieldset class="attacks">
        <legend>Send garbage</legend>
        {ATTACKS.map((rows) => (
          <button key={rows} type="button" aria-label={`Send ${rows}`} onClick={() => sandbox.attack(rows)}>
            +{rows}
          </button>
        ))}
      </fieldset>
      <Slider
        label="Steady garbage"
        min={0}
        max={MAX_RATE}
        step={5}
        value={rate.value}
        text={rate.value ? `${rate.value} rows a minute` : "Off"}
        onInput={set(rate)}
      />
      <Toggle label="A new hole in each row" choice={messy} />
      <Toggle label="Redo a finesse fault" choice={redoFaults} />
      <div class="row">
        <button
          type="button"
          class="grow"
          onClick={() => sandbox.edit({ cells: blankBoard(true).cells, garbage: [] })}
        >
          Clear the board
        </button>
        <button type="button" class="grow" onClick={() => sandbox.open([positionOf(settings, tables)])}>
          New game
        </button>
      </div>
    </>
  );
}
