import { useState } from "preact/hooks";
import { say } from "../../lang/say";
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
          <h3>{say("rules.saveTheseSettings")}</h3>
          <div class="row">
            <input
              class="grow"
              aria-label={say("rules.nameOfSet")}
              placeholder={say("rules.fridayFinals")}
              maxLength={MAX_NAME_LENGTH}
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
            <button type="submit">{say("rules.save")}</button>
          </div>
          <p class={problem ? "error" : "hint"} aria-live="polite">
            {problem ?? say("rules.setsAreKeptInThis")}
          </p>
        </form>
        <div class="field">
          <h3>{say("rules.shareThem")}</h3>
          <CopyButton
            text={settingsLink(root, essentials(settings, catalog))}
            label={say("rules.copySettingsLink")}
          />
          <p class="hint">{say("rules.whoeverOpensItCan")}</p>
        </div>
      </div>
      <section>
        <h3>{say("rules.yourSets")}</h3>
        {!sets.length && <p class="option hint">{say("rules.noneYet")}</p>}
        {sets.map((set) => (
          <div key={set.name} class="option">
            <bdi>{set.name}</bdi>
            <div class="row">
              {inUse(set.settings) ? (
                <span class="tag">{say("rules.inUse")}</span>
              ) : (
                onChange && (
                  <button
                    type="button"
                    class="small"
                    aria-label={say("rules.useName", { name: set.name })}
                    onClick={() => onChange(`set ${set.name}`, set.settings)}
                  >
                    {say("rules.use")}
                  </button>
                )
              )}
              <IconButton
                icon="close"
                label={say("rules.deleteName", { name: set.name })}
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
