import { say } from "../lang/say";
import type { Preset } from "../net/wire";

export const PRESET_NAMES: Preset[] = ["versus", "league", "guideline", "casual", "classic"];

export const presetSummary = (preset: Preset) => say(`common.presetSummary.${preset}`);

export const presetOptions = () =>
  PRESET_NAMES.map((preset) => [preset, say(`common.preset.${preset}`)] as const);
