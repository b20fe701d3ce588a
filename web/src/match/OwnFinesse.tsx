import { finesseOf } from "../input/finesse";
import { count } from "../screens/format";

/** The visitor's finesse over some rounds. Only their own browser saw the keys, so no table has it. */
export function OwnFinesse({ rounds }: { rounds: readonly string[] }) {
  const { clean, judged } = finesseOf(rounds);
  if (judged === 0) return null;
  return (
    <p class="hint">
      Your finesse: {((100 * clean) / judged).toFixed(1)}% of {count(judged, "piece")}
    </p>
  );
}
