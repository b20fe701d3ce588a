import { useEffect, useState } from "preact/hooks";
import { watchPads } from "../input/gamepad";
import { keyLabel, padLabel } from "../input/labels";
import { rich, say } from "../lang/say";
import type { Control } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";
import type { Skill } from "./steps";

type Device = "keys" | "pad" | "gestures" | "buttons";

export const CONTROLS: Record<Skill, Control[]> = {
  move: ["left", "right"],
  turn: ["cw"],
  drop: ["hard"],
  hold: ["hold"],
};

/** Whatever was touched last. */
export function useDevice(): Device {
  const [kind, setKind] = useState<"keys" | "pad" | "touch">(
    matchMedia("(pointer: coarse)").matches ? "touch" : "keys",
  );
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", () => setKind("keys"), { signal, capture: true });
    addEventListener("pointerdown", ({ pointerType }) => pointerType === "touch" && setKind("touch"), {
      signal,
    });
    watchPads(() => setKind("pad"), signal);
    return () => listening.abort();
  }, []);
  return kind === "touch" ? prefs.value.touch : kind;
}

/** How to do one thing on the device in hand, with the keys as they are bound. */
export function How({ skill, device }: { skill: Skill; device: Device }) {
  if (device === "gestures") return <li>{say(`lesson.gesture.${skill}`)}</li>;
  if (device === "buttons") return <li>{say(`lesson.button.${skill}`)}</li>;
  const label = device === "keys" ? keyLabel : padLabel;
  const bound = CONTROLS[skill].flatMap((control) => prefs.value[device][control].slice(0, 1));
  const keys = bound.map((input) => <kbd key={input}>{label(input)}</kbd>);
  return <li>{rich(`lesson.press.${skill}`, { keys })}</li>;
}
