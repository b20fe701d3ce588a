import { useRef, useState } from "preact/hooks";
import { account } from "../account/state";
import { Speaker } from "../conduct/PersonButton";
import { PersonDialog } from "../conduct/PersonDialog";
import { canActOn, sceneOf } from "../conduct/scene";
import { shortcutLabel, useShortcut } from "../input/shortcuts";
import type { Session } from "../net/session";
import type { ChatLine } from "../net/wire";
import { IconButton } from "../ui/Icon";
import { useRefusals } from "./refusal";
import "./chat.css";
import { say } from "../lang/say";

const MAX_LENGTH = 300;
/** The key code of a press that an input method took. Safari sends it after the composition has ended. */
const IME_KEY = 229;

/** The refusals after which a line is given back, to be sent again. */
const UNSAID = ["refused_word", "muted_until"];

interface Props {
  session: Session;
  /** One row that shows the latest line, and so takes no room from the boards. */
  compact?: boolean;
}

export function Chat({ session, compact }: Props) {
  // A watch link has no identity to speak with.
  const speaks = !!session.welcome.value?.token;
  const [picked, pick] = useState<ChatLine>();
  return (
    <section class={compact ? "chat compact" : "chat"} aria-label={say("host.chat")}>
      <Log session={session} compact={compact} onPick={pick} />
      {picked && (
        <PersonDialog
          person={{ id: picked.from, name: picked.name }}
          scene={{ ...sceneOf(session), line: picked }}
          onClose={() => pick(undefined)}
        />
      )}
      {speaks && <Composer session={session} compact={compact} />}
    </section>
  );
}

function Log({ session, compact, onPick }: Props & { onPick(line: ChatLine): void }) {
  // The server sends nothing new of theirs. This takes away what they said before.
  const lines = session.chat.value.filter(
    ({ from }) => !account.value?.blocked.some(({ id }) => id === from),
  );
  const ownId = session.welcome.value?.id;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div role="log" aria-label={say("host.messages")} tabIndex={0}>
      <div>
        {!compact && !lines.length && <p class="dim">{say("host.noMessagesYet")}</p>}
        {lines.map(({ n, from, name, text }) => (
          <p key={n}>
            {!compact && canActOn(session, { id: from }) ? (
              <Speaker name={name} onClick={() => onPick({ n, from, name, text })} />
            ) : (
              <bdi class={from === ownId ? "speaker own" : "speaker"}>{name}</bdi>
            )}{" "}
            <bdi>{text}</bdi>
          </p>
        ))}
      </div>
    </div>
  );
}

function Composer({ session, compact }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const lastSent = useRef("");
  const [draft, setDraft] = useState("");
  const [problem, setProblem] = useState("");
  const muted = session.you.value?.muted;

  useShortcut("chat", !muted && (() => input.current?.focus()));
  useRefusals(session, ({ code, reason = "", message }) => {
    if ((code !== "rate_limited" && !UNSAID.includes(reason)) || !lastSent.current) return;
    setDraft((typed) => typed || lastSent.current);
    setProblem(message);
  });

  function send() {
    lastSent.current = draft.trim();
    if (session.status.peek() === "open") setDraft("");
    setProblem("");
    if (lastSent.current) session.send({ type: "chat", text: lastSent.current });
    if (compact) input.current?.blur();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || event.keyCode === IME_KEY) return;
    if (event.key === "Enter") send();
    else if (event.key === "Escape") input.current?.blur();
    else return;
    // The field may have lost the focus by now, and the key must not go on to the game.
    event.preventDefault();
  }

  const key = matchMedia("(pointer: coarse)").matches ? "" : shortcutLabel("chat");
  return (
    <div class="composer">
      <input
        ref={input}
        aria-label={say("host.message")}
        aria-invalid={!!problem}
        placeholder={
          compact
            ? muted
              ? say("common.muted")
              : key
                ? say("host.chatKey", { key })
                : say("host.chat")
            : say("host.saySomething")
        }
        disabled={muted}
        dir="auto"
        autocomplete="off"
        enterkeyhint="send"
        maxLength={MAX_LENGTH}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {!compact && !muted && <IconButton icon="send" label={say("host.send")} onClick={send} />}
      {!compact && (muted || problem) && <p class="error">{muted ? say("host.hostHasMutedYou") : problem}</p>}
    </div>
  );
}
