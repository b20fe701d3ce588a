import type { ComponentChildren } from "preact";
import { say } from "../lang/say";
import { Icon, type IconName } from "../ui/Icon";
import { follow, path } from "./router";
import "./page.css";

export function NavLink({ to, icon, text }: { to: string; icon: IconName; text: string }) {
  return (
    <a class="button quiet" href={to} aria-current={path.value === to && "page"} onClick={follow}>
      <Icon name={icon} />
      {text}
    </a>
  );
}

/** The children are further links. */
export function Nav({ children }: { children?: ComponentChildren }) {
  return (
    <nav class="nav">
      <NavLink to="practice" icon="play" text={say("common.practice")} />
      <NavLink to="me" icon="user" text={say("common.profile")} />
      <NavLink to="leaderboards" icon="podium" text={say("common.leaderboards")} />
      <NavLink to="replay" icon="film" text={say("common.openAReplay")} />
      {children}
    </nav>
  );
}
