import { useRef, useState } from "preact/hooks";
import { formatPrefs } from "../prefs/file";
import { prefs, setPrefs } from "../prefs/prefs";
import { DEFAULT_PREFS, type Prefs } from "../prefs/schema";
import { losses, openPrefs } from "./importing";

const FILE_NAME = "rowfall-settings.json";

interface Outcome {
  text: string;
  failed?: boolean;
  replaced?: { before: Prefs; after: Prefs };
}

/** Export, import and reset. The last two replace everything, so they can be undone until the next change. */
export function FileBar() {
  const picker = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<Outcome>({ text: "" });

  function replace(next: Prefs, text: string) {
    const before = prefs.value;
    setPrefs(next);
    setOutcome({ text, replaced: { before, after: prefs.value } });
  }

  function undo(before: Prefs) {
    setPrefs(before);
    setOutcome({ text: "Your settings are as they were." });
  }

  async function importFrom(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      const next = await openPrefs(file);
      replace(next, ["Settings imported.", ...losses(prefs.value, next)].join(" "));
    } catch (error) {
      setOutcome({ text: `Nothing was imported. ${(error as Error).message}`, failed: true });
    }
    input.value = ""; // so that the same file can be picked again
  }

  const { text, failed, replaced } = outcome;
  const before = replaced?.after === prefs.value ? replaced.before : undefined;
  return (
    <div class="row prefs-file">
      <a
        class="button small"
        download={FILE_NAME}
        href={`data:application/json,${encodeURIComponent(formatPrefs(prefs.value))}`}
      >
        Export
      </a>
      <button type="button" class="small" onClick={() => picker.current?.click()}>
        Import
      </button>
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={(event) => importFrom(event.currentTarget)}
      />
      <button
        type="button"
        class="small"
        onClick={() => replace(DEFAULT_PREFS, "All settings are back to their defaults.")}
      >
        Reset all
      </button>
      <p class={failed ? "error" : "hint"} role="status">
        {text}
      </p>
      {before && (
        <button type="button" class="small quiet" onClick={() => undo(before)}>
          Undo
        </button>
      )}
    </div>
  );
}
