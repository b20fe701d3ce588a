import { useEffect, useState } from "preact/hooks";
import { createPractice } from "../engine/practice";
import type { Round } from "../engine/round";
import { KeyHints } from "../input/KeyHints";
import { resolveSettings } from "../net/api";
import { Stage } from "../play/Stage";

/** A board of one's own under the default rules, to feel the settings on. */
export function TryOut() {
  const [round, setRound] = useState<Round>();
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    resolveSettings({}).then(
      ({ settings, tables }) => setRound(createPractice(settings, tables)),
      () => setFailed(true),
    );
  }, []);

  return (
    <section class="try-out" aria-label="Try-out board">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: with the focus here, no widget takes the game's keys */}
      <div class="try-out-stage" role="application" aria-label="Play here to try your settings" tabIndex={0}>
        {round && <Stage round={round} playable />}
        {failed && <p class="hint">The board needs the server, which did not answer.</p>}
      </div>
      <KeyHints />
    </section>
  );
}
