import { useEffect, useState } from "preact/hooks";
import { createPractice } from "../../engine/practice";
import type { Round } from "../../engine/round";
import { KeyHints } from "../../input/KeyHints";
import { say } from "../../lang/say";
import { resolveSettings } from "../../net/api";
import type { Settings } from "../../net/wire";
import { Stage } from "../../play/Stage";
import { Icon } from "../../ui/Icon";
import { Mosaic } from "../../ui/Mosaic";
import { toast } from "../../ui/Toasts";

const ART = `
  ...TTT....
  ....T.....
  ..........
  ..........
  ..........
  J.......OO
  JJJ...ZZOO
  LLLttt.ZZI
  LSS.t.JJJI
  SSIIII..JI`;

/**
 * A board of one's own, under the room's rules. It waits for a click, since it takes the keyboard. With `onStop`
 * that click has been made.
 */
export function WarmUp({ settings, onStop }: { settings: Settings; onStop?: () => void }) {
  const [round, setRound] = useState<Round | null>(null);
  const start = () =>
    resolveSettings(settings).then(
      ({ tables }) => setRound(createPractice(settings, tables, say("common.practice"))),
      (error) => toast(error.message, "error"),
    );
  useEffect(() => {
    if (onStop) start();
  }, []);
  const stop = onStop ?? (round && (() => setRound(null)));

  return (
    <section class={round ? "panel stack warm-up running" : "panel stack warm-up"}>
      <header class="row">
        <h2 class="grow">{say("lobby.whileYouWait")}</h2>
        <button type="button" onClick={stop ?? start}>
          <Icon name={stop ? "close" : "play"} />
          {stop ? say("lobby.stop") : say("common.warmUp")}
        </button>
      </header>
      <div class="practice">{round ? <Stage round={round} playable /> : <Mosaic cells={ART} />}</div>
      <KeyHints rules={settings} />
    </section>
  );
}
