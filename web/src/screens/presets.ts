import type { Preset } from "../net/wire";
import { capitalize } from "./format";

export const PRESET_SUMMARIES: Record<Preset, string> = {
  versus: "For competitive play: half turns and big combos.",
  league: "For league players: every piece spins, and chains charge a surge.",
  guideline: "For console habits: standard kicks and attacks.",
  casual: "For a first game: simple turns, no hold and no spins.",
  classic: "The bare original: a short field, no previews and no kicks.",
};

export const PRESETS = Object.keys(PRESET_SUMMARIES).map(
  (name) => [name as Preset, capitalize(name)] as const,
);
