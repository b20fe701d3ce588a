import { finesseOf } from "../input/finesse";
import { fixed } from "../lang/intl";
import { say } from "../lang/say";

/** The visitor's finesse over some rounds. Only their own browser saw the keys, so no table has it. */
export function OwnFinesse({ rounds }: { rounds: readonly string[] }) {
  const { clean, judged } = finesseOf(rounds);
  if (judged === 0) return null;
  return (
    <p class="hint">{say("match.finesse", { percent: fixed((100 * clean) / judged, 1), count: judged })}</p>
  );
}
