import { gapOf } from "./times";
import "./splits.css";
import { say } from "../lang/say";

interface Props {
  ticks: number;
  best?: number;
  decimals: number;
  /** There is room to say in a word what the sign and the colour do. */
  wordy?: boolean;
}

/** How a split stands against the best's. */
export function Difference({ ticks, best, decimals, wordy }: Props) {
  if (best === undefined) return null;
  const { standing, text } = gapOf(ticks, best, decimals);
  return (
    <span class="split-gap" data-standing={standing}>
      {text} <small class={wordy ? undefined : "sr-only"}>{say(`game.split.${standing}`)}</small>
    </span>
  );
}
