import { useEffect } from "preact/hooks";
import { Tip } from "../../coach/Tip";
import { attentionIsAway } from "../../input/focus";
import { KeyHints } from "../../input/KeyHints";
import { useShortcut } from "../../input/shortcuts";
import { MatchLink } from "../../match/MatchLink";
import { Stage } from "../../play/Stage";
import { ReplayLink } from "../../replay/ReplayLink";
import { IconButton } from "../../ui/Icon";
import { useLater } from "../later";
import { Bar, type Inside } from "../room/Bar";
import { Key } from "../room/Key";
import { useTitle } from "../router";
import { FiguresButton } from "./FiguresButton";
import { showsFigures } from "./figures";
import { OpeningHints } from "./OpeningHints";
import { Overlay } from "./Overlay";
import { SoloResult } from "./SoloResult";
import "./game.css";
import { say } from "../../lang/say";

/** A solo mode, for its player: there is no lobby, and a new game is always one key away. */
export function SoloGame(inside: Inside) {
  const { session, room } = inside;
  const round = session.round.value;
  const result = session.result.value;
  const run = result?.void ? undefined : result?.standings[0];
  const token = session.welcome.value?.token;
  const { RunRank, OwnFinesse, LiveSplit, Splits } = useLater() ?? {};
  const mode = say(`common.mode.${room.settings.mode}`);
  const sprint = room.settings.mode === "sprint" && { settings: room.settings, token };
  const figures = showsFigures();
  const idle = room.phase === "lobby";
  const paused = room.phase === "paused";
  useTitle(paused ? say("common.paused") : mode);

  const restart = () => session.send(idle ? { type: "ready", ready: true } : { type: "void" });
  const resume = () => session.send({ type: "resume" });
  const pause = () => {
    const phase = session.room.peek()?.phase;
    if (phase === "playing" || phase === "countdown") session.send({ type: "pause" });
  };
  useShortcut("restart", restart);
  useShortcut("pause", paused ? resume : pause);
  useShortcut("ready", paused ? resume : idle && restart);
  useEffect(() => {
    // Also at each change of phase, for the player may have looked away during the countdown.
    const pauseIfAway = () => room.phase === "playing" && attentionIsAway() && pause();
    pauseIfAway();
    document.addEventListener("visibilitychange", pauseIfAway);
    return () => document.removeEventListener("visibilitychange", pauseIfAway);
  }, [room.phase]);

  const proceed = (label: string, onClick: () => void) => (
    <button type="button" class="primary large" onClick={onClick}>
      {label} <Key of="ready" />
    </button>
  );

  return (
    <>
      <Bar {...inside} onSettings={pause}>
        {!idle && !paused && <IconButton icon="restart" label={say("game.restart")} onClick={restart} />}
        {!idle && !paused && <IconButton icon="pause" label={say("game.pause")} onClick={pause} />}
      </Bar>
      <main class="game">
        {round && <Stage round={round} playable={!idle} />}
        {!idle && !paused && <OpeningHints round={round} />}
        {sprint && LiveSplit && !idle && round && (
          <LiveSplit key={round.id} {...sprint} round={round.id} live={round} />
        )}
        {paused && (
          <Overlay title={say("common.paused")}>
            <KeyHints rules={room.settings} />
            {proceed(say("common.resume"), resume)}
            <button type="button" onClick={restart}>
              {say("game.restart")} <Key of="restart" />
            </button>
          </Overlay>
        )}
        {idle && result && run && (
          <SoloResult
            settings={room.settings}
            round={result.round}
            run={run}
            token={token}
            onward={
              <>
                {proceed(say("game.playAgain"), restart)}
                <div class="finale-links">
                  <ReplayLink round={result.round} played={figures} />
                  <MatchLink room={room} />
                  <FiguresButton />
                </div>
              </>
            }
          >
            {run.end !== "finished" && <Tip result={result} own={run} token={token} />}
            {figures && sprint && Splits && <Splits {...sprint} round={result.round} lines={run.lines} />}
            {figures && OwnFinesse && <OwnFinesse rounds={[result.round]} />}
            {RunRank && <RunRank round={result.round} token={token} />}
          </SoloResult>
        )}
        {idle && !run && <Overlay title={mode}>{proceed(say("game.play"), restart)}</Overlay>}
      </main>
    </>
  );
}
