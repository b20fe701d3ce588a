import { say } from "../lang/say";
import { follow } from "../screens/router";
import { Icon } from "../ui/Icon";

/** A row's link to its replay. */
export function Watch({ round }: { round: string }) {
  return (
    <a
      class="button quiet square"
      href={`replay/${round}`}
      title={say("common.watchTheReplay")}
      onClick={follow}
    >
      <Icon name="film" label={say("common.watchTheReplay")} />
    </a>
  );
}
