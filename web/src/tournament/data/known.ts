import type {
  Placing,
  Tournament,
  TournamentEntrant,
  TournamentMatch,
  TournamentStage,
} from "../../net/wire";

/** A tournament as the page knows it: whole, and with its parts by id. */
export interface Known extends Tournament {
  entrants: TournamentEntrant[];
  standings: Placing[];
  entrantById: ReadonlyMap<string | undefined, TournamentEntrant>;
  matchById: ReadonlyMap<string | undefined, TournamentMatch>;
  stageById: ReadonlyMap<string | undefined, TournamentStage>;
}

const byId = <Part extends { id: string }>(parts: Part[]) => new Map(parts.map((part) => [part.id, part]));

/** Takes in an answer, which is whole or tells what has changed. One with no news returns `known` itself. */
export function merge(known: Known | undefined, answer: Tournament): Known {
  if (known && answer.revision <= known.revision) return known;
  const before = answer.since ? known : undefined;
  const entrants = answer.entrants ?? before?.entrants ?? [];
  // A map keeps a replaced match in its place, and puts a new one last.
  const matchById = byId([...(before?.matches ?? []), ...answer.matches]);
  return {
    ...answer,
    entrants,
    standings: answer.standings ?? before?.standings ?? [],
    matches: [...matchById.values()],
    entrantById: byId(entrants),
    matchById,
    stageById: byId(answer.stages),
  };
}

export const eliminates = ({ format }: Pick<Tournament, "format">) =>
  format === "single_elimination" || format === "double_elimination";

/** The matches that an entrant has a seat in, in the order of play. */
export const matchesOf = (t: Known, entrant: string | undefined) =>
  t.matches.filter(({ entrants }) => entrant && entrants.includes(entrant));

export const hasLeft = ({ status }: TournamentEntrant) => status === "withdrawn" || status === "disqualified";
