import { say } from "../../lang/say";
import type { Room } from "../../net/wire";

/** What a newcomer should know of a room's settings, in a few words each. */
export function rulesSummary({ settings: s, ...room }: Room): string[] {
  return [
    s.mode !== "match" && s.mode !== s.preset && say(`common.mode.${s.mode}`),
    say("common.presetRules", { preset: say(`common.preset.${s.preset}`) }),
    `${s.width} × ${s.height}`,
    s.first_to > 1 ? say("common.firstToWins", { wins: s.first_to }) : say("lobby.oneRound"),
    s.win_by_two && say("common.winByTwo"),
    s.teams > 1 && say("lobby.teams", { teams: s.teams }),
    s.seats > 2 && say(`lobby.targeting.${s.targeting}`),
    s.winner_stays && say("lobby.winnerStaysOn"),
    s.refereed && say("lobby.refereed"),
    s.spectator_delay > 0 && say("common.spectatorsSecondsSBehind", { seconds: s.spectator_delay }),
    !room.tournament && (room.public ? say("lobby.public") : say("lobby.private")),
    room.has_password && say("common.password"),
    room.locked && say("lobby.locked"),
  ].filter((rule) => rule !== false);
}
