import type { TournamentEntrant } from "../net/wire";
import type { Feed } from "./data/feed";
import type { Holder } from "./data/holder";
import type { Known } from "./data/known";

/** What every part of a tournament's page is given. */
export interface Here {
  t: Known;
  feed: Feed;
  /** The page's address as other people reach it. */
  link: string;
  organiser?: Holder;
  entrant?: Holder;
  /** The holder of the entrant's key. */
  me?: TournamentEntrant;
}

export type Organising = Here & { organiser: Holder };

export type Entered = Here & { entrant: Holder; me: TournamentEntrant };

/** The ways into a match's room. Each is the name of a query. */
export const VISITS = ["play", "watch", "referee"] as const;

export const pageOf = (t: Known) => `t/${t.id}`;

export const visitTo = (t: Known, visit: (typeof VISITS)[number], match: string) =>
  `${pageOf(t)}?${visit}=${match}`;
