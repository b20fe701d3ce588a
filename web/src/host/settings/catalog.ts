import { useEffect, useState } from "preact/hooks";
import { getSettingsSchema, resolveSettings } from "../../net/api";
import type { Preset, Setting, Settings } from "../../net/wire";

/** What the server says of its settings. */
export interface Catalog {
  schema: Setting[];
  /** Each preset's values, with the defaults for all that is not a rule. */
  presets: Record<Preset, Settings>;
}

let loaded: Catalog | undefined;

async function load(): Promise<Catalog> {
  const { schema } = await getSettingsSchema();
  const names = (schema.find(({ name }) => name === "preset")?.choices ?? []) as Preset[];
  const presets = await Promise.all(
    names.map(async (preset) => [preset, (await resolveSettings({ preset })).settings]),
  );
  loaded = { schema, presets: Object.fromEntries(presets) };
  return loaded;
}

/** The catalog, or why it could not be had; undefined while it is on its way. */
export function useCatalog(): Catalog | Error | undefined {
  const [catalog, setCatalog] = useState<Catalog | Error | undefined>(loaded);
  useEffect(() => {
    if (!catalog) load().then(setCatalog, setCatalog);
  }, []);
  return catalog;
}

/** The least that describes some settings: their preset, and all that differs from it. */
export function essentials(settings: Settings, { schema, presets }: Catalog): Partial<Settings> {
  const differing = schema.filter(({ name }) => settings[name] !== presets[settings.preset][name]);
  return {
    preset: settings.preset,
    ...Object.fromEntries(differing.map(({ name }) => [name, settings[name]])),
  };
}
