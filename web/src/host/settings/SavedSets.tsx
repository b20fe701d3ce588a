import { useState } from "preact/hooks";
import type { Settings } from "../../net/wire";
import { CopyButton } from "../../ui/CopyButton";
import { IconButton } from "../../ui/Icon";
import { usePublicAddress } from "../../ui/usePublicAddress";
import { settingsLink } from "../sharing";
import { essentials } from "./catalog";
import type { FormProps } from "./Form";
import { deleteSet, MAX_NAME_LENGTH, readSets, saveSet } from "./sets";

export function SavedSets({ catalog, settings, refusal, onChange }: FormProps) {
  const root = usePublicAddress().url;
  const [sets, setSets] = useState(readSets);
  const [name, setName] = useState("");
  const [problem, setProblem] = useState<string>();
  // A set from before a setting was added leaves that one to its preset.
  const inUse = (saved: Settings) =>
    catalog.schema.every(
      ({ name }) => (saved[name] ?? catalog.presets[saved.preset]?.[name]) === settings[name],
    );

  function onSubmit(event: Event) {
    event.preventDefault();
    const refused = saveSet({ name: name.trim(), settings });
    setProblem(refused);
    setSets(readSets());
    if (!refused) setName("");
  }

  return (
    <div class="setting-groups">
      <div class="stack">
        <form class="field" onSubmit={onSubmit}>
          <h3>Save these settings</h3>
          <div class="row">
            <input
              class="grow"
              aria-label="Name of the set"
              placeholder="Friday finals"
              maxLength={MAX_NAME_LENGTH}
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
            <button type="submit">Save</button>
          </div>
          <p class={problem ? "error" : "hint"} aria-live="polite">
            {problem ?? "Sets are kept in this browser, for any room that you host."}
          </p>
        </form>
        <div class="field">
          <h3>Share them</h3>
          <CopyButton text={settingsLink(root, essentials(settings, catalog))} label="Copy settings link" />
          <p class="hint">Whoever opens it can create a room of their own with these settings.</p>
        </div>
      </div>
      <section>
        <h3>Your sets</h3>
        {!sets.length && <p class="option hint">None yet.</p>}
        {sets.map((set) => (
          <div key={set.name} class="option">
            <bdi class="clip">{set.name}</bdi>
            <div class="row">
              {inUse(set.settings) ? (
                <span class="tag">In use</span>
              ) : (
                onChange && (
                  <button
                    type="button"
                    class="small"
                    aria-label={`Use ${set.name}`}
                    onClick={() => onChange(`set ${set.name}`, set.settings)}
                  >
                    Use
                  </button>
                )
              )}
              <IconButton
                icon="close"
                label={`Delete ${set.name}`}
                onClick={() => {
                  deleteSet(set.name);
                  setSets(readSets());
                }}
              />
            </div>
            <p class="error" aria-live="polite">
              {refusal?.source === `set ${set.name}` && refusal.message}
            </p>
          </div>
        ))}
      </section>
    </div>
  );
}
