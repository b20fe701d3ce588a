import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Icon";
import "./dialog.css";
import { say } from "../lang/say";

interface Props {
  title: string;
  onClose(): void;
  wide?: boolean;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is mounted. Escape, its button and a press outside ask to close it. */
export function Dialog({ title, onClose, wide, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener?.focus());
  }, []);

  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={heading}
      onClose={onClose}
      // The second half of a double click on what opened it must not close it.
      onMouseDown={({ target, detail }) => target === dialog.current && detail < 2 && onClose()}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        <IconButton icon="close" label={say("common.close")} onClick={onClose} />
      </header>
      <div class="dialog-body stack">{children}</div>
    </dialog>
  );
}
