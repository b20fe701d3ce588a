import type { ComponentChildren } from "preact";
import type { Here } from "../here";
import { EntrantList } from "./EntrantList";
import { Invitation } from "./Invitation";
import { StartPanel } from "./StartPanel";
import "./signup.css";
import { say } from "../../lang/say";

/** A tournament before its start. The children are the viewer's own entry, or the way to one. */
export function Gathering({ children, ...here }: Here & { children: ComponentChildren }) {
  const { link, organiser } = here;
  const invitation = (
    <section class="panel stack">
      <h2>{say("signup.invitePlayers")}</h2>
      <Invitation link={link} />
    </section>
  );
  return (
    <div class="gathering">
      <div class="stack">
        {organiser ? <StartPanel {...here} organiser={organiser} /> : children}
        {invitation}
        {organiser && children}
      </div>
      <EntrantList {...here} />
    </div>
  );
}
