import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { say } from "../lang/say";
import { formatPrefs } from "../prefs/file";
import { prefs, setPrefs } from "../prefs/prefs";
import { DEFAULT_PREFS, type Prefs } from "../prefs/schema";
import { openPrefs } from "./importing";

const FILE_NAME = "rowfall-settings.json";

interface Outcome {
  text: string;
  failed?: boolean;
  replaced?: { before: Prefs; after: Prefs };
}

const invitation = (): Outcome => ({ text: say("settings.importAlsoReadsTetr") });

/** Export, import and reset. The last two replace everything, so they can be undone until the next change. */
export function FileBar() {
  const picker = useRef<HTMLInputElement>(null);
  const bar = useRef<HTMLDivElement>(null);
  const [outcome, setOutcome] = useState<Outcome>();
  // A report can run to several lines, below the end of the dialog.
  useLayoutEffect(() => {
    if (outcome) bar.current?.scrollIntoView({ block: "nearest" });
  }, [outcome]);

  function replace(next: Prefs, text: string) {
    const before = prefs.value;
    setPrefs(next);
    setOutcome({ text, replaced: { before, after: prefs.value } });
  }

  function undo(before: Prefs) {
    setPrefs(before);
    setOutcome({ text: say("settings.yourSettingsAreAs") });
  }

  async function importFrom(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      const imported = await openPrefs(file, prefs.value);
      replace(imported.prefs, imported.report);
    } catch (error) {
      setOutcome({
        text: say("settings.nothingImported", { reason: (error as Error).message }),
        failed: true,
      });
    }
    input.value = ""; // so that the same file can be picked again
  }

  const { text, failed, replaced } = outcome ?? invitation();
  const before = replaced?.after === prefs.value ? replaced.before : undefined;
  return (
    <div ref={bar} class="row prefs-file">
      <a
        class="button small"
        download={FILE_NAME}
        href={`data:application/json,${encodeURIComponent(formatPrefs(prefs.value))}`}
      >
        {say("settings.export")}
      </a>
      <button type="button" class="small" onClick={() => picker.current?.click()}>
        {say("settings.import")}
      </button>
      <input
        ref={picker}
        type="file"
        accept=".json,.ttc,application/json"
        hidden
        onChange={(event) => importFrom(event.currentTarget)}
      />
      <button
        type="button"
        class="small"
        onClick={() => replace(DEFAULT_PREFS, say("settings.allSettingsAreBack"))}
      >
        {say("settings.resetAll")}
      </button>
      <p class={failed ? "error" : "hint"} role="status">
        {text}
      </p>
      {before && (
        <button type="button" class="small quiet" onClick={() => undo(before)}>
          {say("settings.undo")}
        </button>
      )}
    </div>
  );
}
