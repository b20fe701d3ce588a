import { Icon } from "../ui/Icon";

/** Leads from a result to its replay. It opens a new tab, so that the player keeps their seat. */
export function ReplayLink({ round }: { round: string }) {
  return (
    <a class="button quiet" href={`replay/${round}`} target="_blank" rel="noopener">
      <Icon name="film" />
      Watch the replay
    </a>
  );
}
