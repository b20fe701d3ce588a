import { Icon } from "../ui/Icon";
import { follow, path } from "./router";
import "./page.css";

const LINKS = [
  ["practice", "play", "Practice"],
  ["me", "user", "Profile"],
  ["leaderboards", "podium", "Leaderboards"],
  ["replay", "film", "Open a replay"],
] as const;

export function Nav() {
  return (
    <nav class="nav">
      {LINKS.map(([to, icon, text]) => (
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
