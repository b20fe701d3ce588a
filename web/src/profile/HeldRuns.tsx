import { say } from "../lang/say";
import type { HeldRun } from "../net/wire";
import { boardTitle } from "./boards";
import { Watch } from "./Watch";
import { rankedValue } from "./wording";

/** The player's own runs that wait for a moderator. */
export function HeldRuns({ runs }: { runs: HeldRun[] }) {
  return (
    <section class="stack">
      <h2>{say("profile.heldRuns")}</h2>
      <ol class="records" aria-label={say("profile.heldRuns")}>
        {runs.map((run) => (
          <li key={run.round}>
            <p class="title grow">{boardTitle(run.board)}</p>
            <b>{rankedValue(run)}</b>
            <Watch round={run.round} />
          </li>
        ))}
      </ol>
      <p class="hint">{say("profile.heldHint")}</p>
    </section>
  );
}
