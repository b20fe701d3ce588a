import { say } from "../../lang/say";
import { RULE_NAMES, type Setting, type Settings } from "../../net/wire";
import { presetOptions, presetSummary } from "../../screens/presets";
import { Choice } from "../../ui/Choice";
import type { Catalog } from "./catalog";
import { Field } from "./Field";
import { groupLabel } from "./wording";

/** The solo modes' own settings are left out of a match's form. */
const isSolo = ({ name }: Setting) => name === "mode" || name.startsWith("goal_");
const isRule = (setting: Setting) => !isSolo(setting) && RULE_NAMES.some((name) => name === setting.name);

export interface FormProps {
  catalog: Catalog;
  settings: Settings;
  /** The server's refusal of the last change, and what asked for that change. */
  refusal?: { source: string; message: string };
  /** Without it, the settings are only shown. */
  onChange?(source: string, changes: Partial<Settings>): void;
}

export function MatchForm(props: FormProps) {
  const { schema } = props.catalog;
  // The seats would be alone in their own group.
  const group = schema.find(({ name }) => name === "first_to")?.group;
  const fields = schema
    .filter((setting) => !isSolo(setting) && !isRule(setting) && setting.name !== "preset")
    .map((setting) => (setting.name === "seats" && group ? { ...setting, group } : setting));
  return <Groups {...props} fields={fields} />;
}

export function RulesForm(props: FormProps) {
  const { catalog, settings, onChange } = props;
  const { preset } = settings;
  const rules = catalog.schema.filter(isRule);
  const usual = catalog.presets[preset];
  const changed = rules.filter(({ name }) => settings[name] !== usual[name]).length;
  return (
    <>
      <div class="field">
        <h3>
          {onChange
            ? say("common.preset")
            : say("rules.presetNamed", { preset: say(`common.preset.${preset}`) })}
        </h3>
        {onChange && (
          <Choice
            label={say("common.preset")}
            options={presetOptions()}
            value={preset}
            onChange={(next) => onChange("preset", { preset: next })}
          />
        )}
        <div class="row preset-note">
          <p class="hint grow">{presetSummary(preset)}</p>
          {changed > 0 && <span class="changed">{say("rules.rulesDiffer", { count: changed })}</span>}
          {changed > 0 && onChange && (
            <button type="button" class="small" onClick={() => onChange("preset", { preset })}>
              {say("rules.reset")}
            </button>
          )}
        </div>
      </div>
      <Groups {...props} fields={rules} usual={usual} />
    </>
  );
}

function Groups({
  fields,
  usual,
  settings,
  refusal,
  onChange,
}: FormProps & { fields: Setting[]; usual?: Settings }) {
  return (
    <div class="setting-groups">
      {[...new Set(fields.map(({ group }) => group))].map((group) => (
        <fieldset key={group}>
          <legend>{groupLabel(group)}</legend>
          {fields
            .filter((setting) => setting.group === group)
            .map((setting) => (
              <Field
                key={setting.name}
                setting={setting}
                value={settings[setting.name]}
                usual={usual?.[setting.name]}
                refusal={refusal?.source === setting.name ? refusal.message : undefined}
                onChange={onChange && ((value) => onChange(setting.name, { [setting.name]: value }))}
              />
            ))}
        </fieldset>
      ))}
    </div>
  );
}
