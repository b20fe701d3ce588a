import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { createPractice } from "../engine/practice";
import type { Round } from "../engine/round";
import { KeyHints } from "../input/KeyHints";
import { say } from "../lang/say";
import { resolveSettings } from "../net/api";
import { Stage } from "../play/Stage";

/** A board of one's own under the default rules, to feel the settings on. */
export function TryOut() {
  const [round, setRound] = useState<Round>();
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    resolveSettings({}).then(
      ({ settings, tables }) => setRound(createPractice(settings, tables, say("common.practice"))),
      () => setFailed(true),
    );
  }, []);

  // An opening dialog focuses its Close button, which a mouse user's first hard drop would press.
  const board = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    queueMicrotask(
      () => document.querySelector(":focus-visible") || board.current?.focus({ preventScroll: true }),
    );
  }, []);

  return (
    <section class="try-out" aria-label={say("settings.tryOutBoard")}>
      <div
        ref={board}
        class="try-out-stage"
        role="application"
        aria-label={say("settings.playHereToTry")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: with the focus here, no widget takes the game's keys
        tabIndex={0}
      >
        {round && <Stage round={round} playable />}
        {failed && <p class="hint">{say("settings.boardNeedsServerWhich")}</p>}
      </div>
      <KeyHints />
    </section>
  );
}
