// The form of a tournament's terms, to and from what the API takes.
import type { Settings, TournamentFormat, TournamentTerms } from "../../net/wire";
import { eliminates } from "../data/known";

/** What has been typed, by the API's name for it. */
export interface Draft {
  name: string;
  format: TournamentFormat;
  third_place: boolean;
  first_to: string;
  semifinal_first_to: string;
  final_first_to: string;
  swiss_rounds: string;
  size: string;
  no_show_seconds: string;
  /** In the browser's time zone, as a datetime-local field has it. */
  starts_at: string;
}

function localTime(at: string): string {
  const time = new Date(at);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export const draftOf = (terms: TournamentTerms, firstTo: number): Draft => ({
  name: terms.name,
  format: terms.format,
  third_place: !!terms.third_place,
  first_to: String(firstTo),
  semifinal_first_to: String(terms.semifinal_first_to || ""),
  final_first_to: String(terms.final_first_to || ""),
  swiss_rounds: String(terms.swiss_rounds || ""),
  size: String(terms.size),
  no_show_seconds: String(terms.no_show_seconds),
  starts_at: terms.starts_at ? localTime(terms.starts_at) : "",
});

/** It names every term, so that a change of format clears those of the format before. */
export function requestOf(draft: Draft, settings: Settings) {
  const { name, format } = draft;
  return {
    name,
    format,
    third_place: format === "single_elimination" && draft.third_place,
    semifinal_first_to: eliminates(draft) ? Number(draft.semifinal_first_to) : 0,
    final_first_to: eliminates(draft) ? Number(draft.final_first_to) : 0,
    swiss_rounds: format === "swiss" ? Number(draft.swiss_rounds) : 0,
    size: Number(draft.size),
    no_show_seconds: Number(draft.no_show_seconds),
    starts_at: draft.starts_at ? new Date(draft.starts_at).toISOString() : null,
    settings: { ...settings, first_to: Number(draft.first_to) },
  };
}

/** The form's field beside which a refusal of the API's field belongs, if there is one. */
export function fieldAtFault(field: string | undefined, draft: Draft): keyof Draft | undefined {
  if (field === "entrants") return "format";
  return field && Object.hasOwn(draft, field) ? (field as keyof Draft) : undefined;
}
