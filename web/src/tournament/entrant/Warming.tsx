import type { ComponentChildren } from "preact";
import { WarmUp } from "../../screens/lobby/WarmUp";
import { useTitle } from "../../screens/router";
import type { Known } from "../data/known";
import "./entrant.css";
import { say } from "../../lang/say";

/** A board of one's own that fills the window, under the tournament's rules. */
export function Warming({ t, onStop, children }: { t: Known; onStop(): void; children: ComponentChildren }) {
  useTitle(say("tournament.warmingUpName", { name: t.name }));
  return (
    <main class="warming">
      <h1 class="sr-only">{say("tournament.warmingUp")}</h1>
      <WarmUp settings={t.settings} onStop={onStop} />
      {children}
    </main>
  );
}
