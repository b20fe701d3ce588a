import { say } from "../lang/say";
import { Icon } from "../ui/Icon";

/**
 * Leads from a result to its replay, and one who played in it to the coach and the practice room. Each opens a new
 * tab, so that the player keeps their seat.
 */
export function ReplayLink({ round, played }: { round: string; played?: boolean }) {
  const links = [
    ["", "film", say("common.watchTheReplay")],
    ["?open=coach", "eye", say("replay.askTheCoach")],
    ["?open=practice", "play", say("replay.playFromHere")],
  ] as const;
  return links.slice(0, played ? 3 : 1).map(([query, icon, text]) => (
    <a key={text} class="button quiet" href={`replay/${round}${query}`} target="_blank" rel="noopener">
      <Icon name={icon} />
      {text}
    </a>
  ));
}
