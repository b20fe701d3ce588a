import { useEffect, useState } from "preact/hooks";
import { say } from "../lang/say";
import { Icon } from "./Icon";
import { toast } from "./Toasts";

const CONFIRM_MS = 1500;

/** Copies without the clipboard API, which a page on plain http does not have. */
function copyByCommand(text: string, button: Node): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  // Safari copies only while something is selected.
  getSelection()?.selectAllChildren(button);
  const copied = document.execCommand("copy");
  getSelection()?.removeAllRanges();
  document.removeEventListener("copy", fill);
  return copied;
}

async function copy(text: string, button: Node): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text, button);
  }
}

export function CopyButton({ text, label, class: style }: { text: string; label: string; class?: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function onClick(event: Event) {
    const done = await copy(text, event.currentTarget as Node);
    setCopied(done);
    if (done) toast(say("common.copied"));
    else toast(say("common.browserWouldNotCopy", { text }), "error");
  }

  return (
    <button type="button" class={style} onClick={onClick}>
      <Icon name={copied ? "check" : "copy"} />
      {label}
    </button>
  );
}
