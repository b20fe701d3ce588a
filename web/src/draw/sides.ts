// Whose a board is, as the viewer sees it.
import type { Story, Track } from "./story";
import { ACCENT, RIVAL, teamColor } from "./theme";

export const isOwn = ({ round }: Story, { player }: Track) => player.seat === round.seat;

/** The accent is the viewer's own alone. Others have their team's colour, and a duel's opponent has one too. */
export function sideColor(story: Story, track: Track): string | undefined {
  if (isOwn(story, track)) return ACCENT;
  const duels = story.round.seat !== null && story.tracks.size === 2;
  return teamColor(track.player.team) ?? (duels ? RIVAL : undefined);
}
