import { useComputed } from "@preact/signals";
import { say } from "../lang/say";
import { duration } from "../screens/format";
import { Choice } from "../ui/Choice";
import { Icon, IconButton } from "../ui/Icon";
import { keyHints } from "./keys";
import { type Playhead, SPEEDS } from "./playhead";

const speedOptions = () => SPEEDS.map((speed) => [speed, say("replay.speedFactor", { speed })] as const);

/** The buttons that play, pause and step, the time and the speed. Steps go by the given seat's pieces. */
export function Transport({ playhead, seat }: { playhead: Playhead; seat: number }) {
  const playing = playhead.playing.value;
  const time = useComputed(() => duration(playhead.tick.value));
  return (
    <div class="transport" data-repeats>
      <div class="row">
        <IconButton
          icon="previous"
          label={say("replay.previousPiece")}
          onClick={() => playhead.stepPiece(seat, -1)}
        />
        <button type="button" class="primary square" onClick={() => playhead.toggle()}>
          <Icon
            name={playing ? "pause" : "play"}
            label={playing ? say("replay.pause") : say("replay.play")}
          />
        </button>
        <IconButton icon="next" label={say("replay.nextPiece")} onClick={() => playhead.stepPiece(seat, 1)} />
      </div>
      <p class="time">
        <span role="timer">{time}</span> <span class="dim">/ {duration(playhead.recording.length)}</span>
      </p>
      <ul class="row hint replay-keys" aria-label={say("replay.keys")}>
        {keyHints().map(([keys, effect]) => (
          <li key={keys}>
            {keys.split(" ").map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
            {effect}
          </li>
        ))}
      </ul>
      <Choice
        label={say("replay.speed")}
        options={speedOptions()}
        value={playhead.speed.value}
        onChange={(speed) => {
          playhead.speed.value = speed;
        }}
      />
    </div>
  );
}
