import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import "./toasts.css";

const SHOWN_MS = 4000;
const MAX_SHOWN = 3;

const shown = signal<{ text: string; tone: "info" | "error" }[]>([]);

/** Shows a short message for a few seconds. */
export function toast(text: string, tone: "info" | "error" = "info") {
  const entry = { text, tone };
  shown.value = [...shown.peek().filter((other) => other.text !== text), entry].slice(-MAX_SHOWN);
  setTimeout(() => {
    shown.value = shown.value.filter((other) => other !== entry);
  }, SHOWN_MS);
}

export const toastError = (error: Error) => toast(error.message, "error");

export function Toasts() {
  const list = useRef<HTMLDivElement>(null);
  // Only a popover that was opened later than a modal dialog shows above it.
  useEffect(() => {
    list.current?.togglePopover?.(false);
    list.current?.togglePopover?.(true);
  }, [shown.value]);

  return (
    <div ref={list} class="toasts" popover="manual" role="status">
      {shown.value.map(({ text, tone }) => (
        <p key={text} data-tone={tone}>
          {text}
        </p>
      ))}
    </div>
  );
}
