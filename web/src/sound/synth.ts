import { prefs } from "../prefs/prefs";

/** The preference that sets a kind of sound's share of the volume. */
export type Channel = "moveVolume" | "clearVolume" | "alertVolume";

/** One note that starts at once and dies away. Times are in seconds. */
export interface Note {
  hz: number;
  /** The pitch that it glides to. */
  to?: number;
  length: number;
  gain: number;
  delay?: number;
  wave?: OscillatorType;
  /** Without one it is an alert. */
  channel?: Channel;
}

/** Notes past this many at once are left out. */
const MAX_VOICES = 32;
const ATTACK = 0.004;
const SILENT = 0.0001;

let output: { audio: AudioContext; bus: AudioNode } | undefined;
let voices = 0;

/** Browsers allow sound only from a gesture on, and may suspend it again, so every gesture tries. */
function unlock() {
  if (prefs.peek().volume === 0) return;
  if (!output) {
    const audio = new AudioContext({ latencyHint: "interactive" });
    const bus = new BiquadFilterNode(audio, { frequency: 4200 });
    bus.connect(new DynamicsCompressorNode(audio)).connect(audio.destination);
    output = { audio, bus };
  }
  if (output.audio.state !== "running") output.audio.resume().catch(() => {});
}

for (const gesture of ["keydown", "pointerup"]) {
  if (globalThis.AudioContext) addEventListener(gesture, unlock, { capture: true, passive: true });
}

/** Sounds notes at a share of the preferred volume. Before the first gesture it does nothing. */
export function sound(notes: readonly Note[], share = 1) {
  if (output?.audio.state !== "running") return;
  const { audio, bus } = output;
  const chosen = prefs.peek();
  for (const { hz, to, length, gain, delay = 0, wave = "sine", channel = "alertVolume" } of notes) {
    // Loudness is heard roughly as the root of the amplitude.
    const level = (chosen.volume * chosen[channel]) ** 2 * share;
    if (level === 0 || voices >= MAX_VOICES) continue;
    const start = audio.currentTime + delay;
    const source = new OscillatorNode(audio, { type: wave, frequency: hz });
    if (to) source.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(to, start + length);
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(gain * level, start + ATTACK)
      .exponentialRampToValueAtTime(SILENT * level, start + length);
    source.connect(envelope).connect(bus);
    source.onended = () => {
      voices--;
      envelope.disconnect();
    };
    voices++;
    source.start(start);
    source.stop(start + length);
  }
}
