import { remembered } from "./remembered";

/** What the browser holds of one tournament. */
export interface Kept {
  id: string;
  /** Absent unless the tournament was there at the last visit. */
  name?: string;
  organiser?: string;
  entrant?: string;
}

/** The tournaments that the browser has a key for, the last one visited first. */
export const keptTournaments = remembered<Kept[]>(
  "tournaments",
  [],
  (list) => Array.isArray(list) && list.every((kept) => typeof kept?.id === "string"),
);
