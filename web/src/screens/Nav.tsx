import { Icon } from "../ui/Icon";
import { follow, path } from "./router";
import "./page.css";
import { say } from "../lang/say";

const links = () =>
  [
    ["practice", "play", say("common.practice")],
    ["me", "user", say("common.profile")],
    ["leaderboards", "podium", say("common.leaderboards")],
    ["replay", "film", say("common.openAReplay")],
  ] as const;

export function Nav() {
  return (
    <nav class="nav">
      {links().map(([to, icon, text]) => (
        <a
          key={to}
          class="button quiet"
          href={to}
          aria-current={path.value === to && "page"}
          onClick={follow}
        >
          <Icon name={icon} />
          {text}
        </a>
      ))}
    </nav>
  );
}
