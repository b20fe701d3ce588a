import type { ComponentChildren } from "preact";
import type { Tone } from "../room/situation";
import { useHeadingFocus } from "./Overlay";
import { useTapGuard } from "./useTapGuard";
import "./verdict.css";

interface Props {
  title: string;
  tone: Tone;
  /** A word or a figure that takes the large type, with the title under it. */
  shout?: string;
  /** A line under the title. */
  note?: ComponentChildren;
  /** For a round, which leaves more of the boards in sight than a match. */
  brief?: boolean;
  /** What happened. It alone scrolls in a small window. */
  children?: ComponentChildren;
  /** What comes next. */
  onward: ComponentChildren;
}

/** How a round, a match or a run ended, on a band across the boards. */
export function Verdict({ title, tone, shout, note, brief, children, onward }: Props) {
  const heading = useHeadingFocus();
  const guarded = useTapGuard();
  return (
    <section class={brief ? "finale brief" : "finale"} data-tone={tone} data-guarded={guarded}>
      <header class="finale-band">
        {shout && <p class="shout">{shout}</p>}
        <h1 ref={heading} tabIndex={-1} class={shout ? undefined : "shout"}>
          {title}
        </h1>
        {note}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="finale-story" tabIndex={0}>
        {children}
      </div>
      <div class="finale-onward">{onward}</div>
    </section>
  );
}
