import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { GARBAGE, type Kind } from "../engine/state";
import type { Placement } from "../input/handling";
import { KeyHints } from "../input/KeyHints";
import { useShortcut } from "../input/shortcuts";
import { Stage } from "../play/Stage";
import { FiguresButton } from "../screens/game/FiguresButton";
import { showsFigures } from "../screens/game/figures";
import { Overlay } from "../screens/game/Overlay";
import { useTitle } from "../screens/router";
import { SettingsButton } from "../screens/SettingsButton";
import { Icon, IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { conditions, redoFaults } from "./choices";
import { faultOf } from "./fault";
import { useUndoKeys } from "./keys";
import { Painter, Palette } from "./Painter";
import type { Sandbox } from "./sandbox";
import { Tools } from "./Tools";
import "../screens/game/game.css";
import "../ui/studio.css";
import "./practice.css";
import { rich, say } from "../lang/say";

const ShareDialog = lazy(async () => (await import("./ShareDialog")).ShareDialog);

interface Props {
  sandbox: Sandbox;
  /** The way out, at the start of the bar. */
  back: ComponentChildren;
  /** A task: what is said of it under the board, and what is drawn on the field. */
  task?: { note: ComponentChildren; marks: ComponentChildren };
}

const UNDO = "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3";
const REDO = "m15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3";

function Step({ label, path, ...rest }: { label: string; path: string; disabled: boolean; onClick(): void }) {
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} {...rest}>
      <svg class="icon" viewBox="0 0 24 24" aria-hidden>
        <path d={path} />
      </svg>
    </button>
  );
}

export function PracticeRoom({ sandbox, back, task }: Props) {
  const round = sandbox.round.value;
  const { settings } = sandbox.position.value;
  const [brush, setBrush] = useState<Kind>();
  const [sharing, share] = useState(false);
  const [unfolded, unfold] = useState(false);
  const [faults, setFaults] = useState<{ count: number; last?: string }>({ count: 0 });
  const painting = brush !== undefined;
  useTitle(say("common.practice"));
  useUndoKeys(sandbox);
  useShortcut("restart", () => sandbox.restart());
  useSignalEffect(() => sandbox.setConditions(conditions.value));

  const onPlaced = (placement: Placement) => {
    const last = faultOf(round, placement);
    setFaults(({ count }) => ({ count: count + Number(!!last), last }));
    // The controls are still at work on this lock.
    if (last && showsFigures() && redoFaults.peek()) queueMicrotask(() => sandbox.undo());
  };

  return (
    <div class="studio practice-room">
      <header>
        {back}
        <h1 class="grow clip">{say("common.practice")}</h1>
        <Step
          label={say("practice.undo")}
          path={UNDO}
          disabled={!sandbox.canUndo}
          onClick={() => sandbox.undo()}
        />
        <Step
          label={say("practice.redo")}
          path={REDO}
          disabled={!sandbox.canRedo}
          onClick={() => sandbox.redo()}
        />
        <IconButton icon="restart" label={say("practice.startAgain")} onClick={() => sandbox.restart()} />
        <IconButton icon="link" label={say("common.share")} onClick={() => share(true)} />
        <SettingsButton />
      </header>
      <main>
        <div class="game">
          <Stage
            round={round}
            playable={!painting}
            onPlaced={onPlaced}
            marks={() => (painting ? <Painter sandbox={sandbox} brush={brush} /> : task?.marks)}
          />
          {sandbox.over.value && !painting && (
            <Overlay title={say("common.toppedOut")}>
              <button type="button" class="primary large" onClick={() => sandbox.undo()}>
                {say("practice.takeItBack")}
              </button>
              <button type="button" onClick={() => sandbox.restart()}>
                {say("practice.backToStart")}
              </button>
            </Overlay>
          )}
        </div>
        <aside
          class={unfolded ? "panel bench unfolded" : "panel bench"}
          aria-label={say("practice.practiceTools")}
        >
          {task?.note}
          <div class="bench-bar">
            {showsFigures() ? (
              <p class={faults.last ? "finesse fault" : "finesse"} role="status">
                <b>
                  {faults.last
                    ? say("practice.finesseFaultCount", { count: faults.count })
                    : say("practice.finesseFaultsCount", { count: faults.count })}
                </b>{" "}
                <span>{faults.last}</span>
              </p>
            ) : (
              <FiguresButton />
            )}
            <button
              type="button"
              aria-pressed={painting}
              onClick={() => setBrush(painting ? undefined : GARBAGE)}
            >
              {say("practice.paint")}
            </button>
            <button
              type="button"
              class="fold square"
              aria-expanded={unfolded}
              onClick={() => unfold(!unfolded)}
            >
              <Icon name={unfolded ? "close" : "more"} label={say("practice.tools")} />
            </button>
          </div>
          {painting && <Palette brush={brush} onPick={setBrush} />}
          <div class="stack tools">
            <Tools sandbox={sandbox} />
            <KeyHints rules={settings} />
            <p class="hint undo-keys">{rich("practice.undoKeys", { key: (text) => <kbd>{text}</kbd> })}</p>
          </div>
        </aside>
      </main>
      {sharing && <ShareDialog sandbox={sandbox} onClose={() => share(false)} />}
    </div>
  );
}
