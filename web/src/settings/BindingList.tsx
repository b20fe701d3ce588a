import { useLayoutEffect, useState } from "preact/hooks";
import { keyLabel } from "../input/labels";
import { say } from "../lang/say";
import {
  bind,
  COMMANDS,
  type Command,
  commandName,
  commandOf,
  MAX_INPUTS_PER_COMMAND,
  unbind,
} from "../prefs/bindings";
import { prefs, setPrefs } from "../prefs/prefs";
import { Icon } from "../ui/Icon";
import type { Device } from "./devices";

/** Lists a device's bindings, and lets the player add and remove them. */
export function BindingList({ device }: { device: Device }) {
  const { field, label } = device;
  const bindings = prefs.value[field];
  const [waiting, setWaiting] = useState<Command | null>(null);
  const [news, setNews] = useState("");

  function add(command: Command, input: string) {
    const before = prefs.value[field];
    const after = bind(before, command, input);
    const loser = commandOf(before, input);
    setPrefs({ [field]: after });
    setWaiting(null);
    const sentences = [say("settings.nowBound", { input: label(input), action: commandName(command) })];
    if (loser && loser !== command)
      sentences.push(
        say("settings.takenFrom", { action: commandName(loser), left: after[loser].length, device: field }),
      );
    setNews(sentences.join(" "));
  }

  function remove(input: string, chip: HTMLElement) {
    chip.closest("li")?.querySelector<HTMLElement>(".binding-add")?.focus();
    setPrefs({ [field]: unbind(bindings, input) });
    setNews(say("settings.nowUnbound", { input: label(input) }));
  }

  function toggleWaiting(command: Command) {
    const full = bindings[command].length >= MAX_INPUTS_PER_COMMAND;
    setNews(
      full
        ? say("settings.actionFull", {
            action: commandName(command),
            max: MAX_INPUTS_PER_COMMAND,
            device: field,
          })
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
    waiting &&
    say("settings.pressFor", {
      device: field,
      action: commandName(waiting),
      key: keyLabel(escapeCancels ? "Escape" : "Tab"),
    });
  return (
    <>
      <ul class="bindings">
        {COMMANDS.map((command) => (
          <li key={command}>
            <span class="grow">{commandName(command)}</span>
            <span class="bound">
              {bindings[command].length === 0 && <span class="hint">{say("settings.none")}</span>}
              {bindings[command].map((input) => (
                <button
                  key={input}
                  type="button"
                  class="small binding"
                  aria-label={say("settings.removeLabelFromAction", {
                    label: label(input),
                    action: commandName(command),
                  })}
                  onClick={(event) => remove(input, event.currentTarget)}
                >
                  {label(input)}
                  <Icon name="close" />
                </button>
              ))}
            </span>
            <button
              key="add"
              type="button"
              class="small quiet binding-add"
              aria-label={say("settings.addFor", { device: field, action: commandName(command) })}
              aria-pressed={waiting === command}
              onClick={() => toggleWaiting(command)}
              onBlur={() => setWaiting((current) => (current === command ? null : current))}
            >
              {waiting === command ? say("settings.press", { device: field }) : <Icon name="plus" />}
            </button>
          </li>
        ))}
      </ul>
      <p class={prompt || news ? "binding-status news" : "binding-status"} role="status">
        {prompt || news || say(`settings.deviceHint.${field}`)}
      </p>
    </>
  );
}
