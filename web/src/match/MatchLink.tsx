import { say } from "../lang/say";
import type { Room, Settings } from "../net/wire";
import { Icon } from "../ui/Icon";

export const summaryName = ({ mode }: Settings) =>
  mode === "match" ? say("common.matchSummary") : say("match.runSummary");

/** Leads from a room to its last match, if it has one. It opens a new tab, so that the player keeps their seat. */
export function MatchLink({ room: { match, settings }, label }: { room: Room; label?: string }) {
  if (!match) return null;
  return (
    <a class="button quiet" href={`m/${match}`} target="_blank" rel="noopener">
      <Icon name="chart" />
      {label ?? summaryName(settings)}
    </a>
  );
}
