import type { Room } from "../../net/wire";
import { capitalize } from "../format";

/** What a newcomer should know of a room's settings, in a few words each. */
export function rulesSummary({ settings: s, ...room }: Room): string[] {
  return [
    s.mode !== "match" && s.mode !== s.preset && capitalize(s.mode),
    `${capitalize(s.preset)} rules`,
    `${s.width} × ${s.height}`,
    s.first_to > 1 ? `First to ${s.first_to}` : "One round",
    s.win_by_two && "Win by two",
    s.teams > 1 && `${s.teams} teams`,
    s.seats > 2 && `${capitalize(s.targeting)} targeting`,
    s.winner_stays && "Winner stays on",
    s.refereed && "Refereed",
    s.spectator_delay > 0 && `Spectators ${s.spectator_delay} s behind`,
    !room.tournament && (room.public ? "Public" : "Private"),
    room.has_password && "Password",
    room.locked && "Locked",
  ].filter((rule) => rule !== false);
}
