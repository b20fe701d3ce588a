import type { Catalog } from "../../host/settings/catalog";
import { MatchForm, RulesForm } from "../../host/settings/Form";
import { type Preset, RULE_NAMES, type Settings } from "../../net/wire";
import { Dialog } from "../../ui/Dialog";
import "../../host/settings/settings.css";
import { say } from "../../lang/say";

/** What suits a duel, of the settings that are not rules. */
const DUEL_SETTINGS: (keyof Settings)[] = ["win_by_two", "countdown", "pause_on_drop", "spectator_delay"];

/** A preset replaces the rules, and leaves the other settings. */
export const withPreset = (settings: Settings, preset: Preset, { presets }: Catalog): Settings => ({
  ...settings,
  ...Object.fromEntries(RULE_NAMES.map((name) => [name, presets[preset][name]])),
  preset,
});

interface Props {
  catalog: Catalog;
  settings: Settings;
  onChange(settings: Settings): void;
  onClose(): void;
}

/** A room's own settings form, for all of a tournament's matches. */
export function RulesDialog({ catalog, settings, onChange, onClose }: Props) {
  const change = (_: string, changes: Partial<Settings>) =>
    onChange(changes.preset ? withPreset(settings, changes.preset, catalog) : { ...settings, ...changes });
  const duel = { ...catalog, schema: catalog.schema.filter(({ name }) => DUEL_SETTINGS.includes(name)) };
  return (
    <Dialog title={say("signup.rulesOfEveryMatch")} wide onClose={onClose}>
      <div class="stack room-settings">
        <MatchForm catalog={duel} settings={settings} onChange={change} />
        <RulesForm catalog={catalog} settings={settings} onChange={change} />
        <div class="row dialog-actions">
          <button type="button" class="primary" onClick={onClose}>
            {say("signup.done")}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
