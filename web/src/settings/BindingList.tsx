import { useLayoutEffect, useState } from "preact/hooks";
import {
  bind,
  COMMAND_NAMES,
  COMMANDS,
  type Command,
  commandOf,
  MAX_INPUTS_PER_COMMAND,
  unbind,
} from "../prefs/bindings";
import { prefs, setPrefs } from "../prefs/prefs";
import { Icon } from "../ui/Icon";
import type { Device } from "./devices";

/** Lists a device's bindings, and lets the player add and remove them. */
export function BindingList({ device }: { device: Device }) {
  const { field, noun, label } = device;
  const bindings = prefs.value[field];
  const [waiting, setWaiting] = useState<Command | null>(null);
  const [news, setNews] = useState("");

  function add(command: Command, input: string) {
    const before = prefs.value[field];
    const after = bind(before, command, input);
    const loser = commandOf(before, input);
    setPrefs({ [field]: after });
    setWaiting(null);
    const loss =
      loser && loser !== command
        ? ` It was taken from ${COMMAND_NAMES[loser]}${after[loser].length === 0 ? `, which now has no ${noun}` : ""}.`
        : "";
    setNews(`${label(input)} is now ${COMMAND_NAMES[command]}.${loss}`);
  }

  function remove(input: string, chip: HTMLElement) {
    chip.parentElement?.querySelector<HTMLElement>(".binding-add")?.focus();
    setPrefs({ [field]: unbind(bindings, input) });
    setNews(`${label(input)} now does nothing.`);
  }

  function toggleWaiting(command: Command) {
    const full = bindings[command].length >= MAX_INPUTS_PER_COMMAND;
    setNews(
      full
        ? `${COMMAND_NAMES[command]} has ${MAX_INPUTS_PER_COMMAND} ${noun}s already. Remove one first.`
        : "",
    );
    setWaiting(full || waiting === command ? null : command);
  }

  // Escape gives up, except that it can be given back to the command that has it by default.
  const escapeCancels = !(field === "keys" && waiting === "pause");
  useLayoutEffect(() => {
    if (!waiting) return;
    const done = new AbortController();
    const { signal } = done;
    const cancel = (event: KeyboardEvent) => {
      if (event.code !== "Escape" || !escapeCancels) return;
      event.preventDefault();
      setWaiting(null);
    };
    addEventListener("keydown", cancel, { signal, capture: true });
    device.capture((input) => add(waiting, input), signal);
    return () => done.abort();
  }, [waiting]);

  const prompt =
    waiting && `Press a ${noun} for ${COMMAND_NAMES[waiting]}. ${escapeCancels ? "Esc" : "Tab"} cancels.`;
  return (
    <>
      <ul class="bindings">
        {COMMANDS.map((command) => (
          <li key={command}>
            <span class="grow">{COMMAND_NAMES[command]}</span>
            {bindings[command].length === 0 && <span class="hint">None</span>}
            {bindings[command].map((input) => (
              <button
                key={input}
                type="button"
                class="small binding"
                aria-label={`Remove ${label(input)} from ${COMMAND_NAMES[command]}`}
                onClick={(event) => remove(input, event.currentTarget)}
              >
                {label(input)}
                <Icon name="close" />
              </button>
            ))}
            <button
              key="add"
              type="button"
              class="small quiet binding-add"
              aria-label={`Add a ${noun} for ${COMMAND_NAMES[command]}`}
              aria-pressed={waiting === command}
              onClick={() => toggleWaiting(command)}
              onBlur={() => setWaiting((current) => (current === command ? null : current))}
            >
              {waiting === command ? `Press a ${noun}…` : <Icon name="plus" />}
            </button>
          </li>
        ))}
      </ul>
      <p class={prompt || news ? "binding-status news" : "binding-status"} role="status">
        {prompt || news || device.hint}
      </p>
    </>
  );
}
