import { useState } from "preact/hooks";
import { MAX_WIDTH } from "../engine/state";
import { say } from "../lang/say";
import { resolveSettings } from "../net/api";
import { Pending } from "../screens/Page";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { toast } from "../ui/Toasts";
import { useAnswer } from "../ui/useAnswer";
import { usePublicAddress } from "../ui/usePublicAddress";
import { fromFumen, toFumen } from "./fumen";
import { formatLink } from "./link";
import { positionOf } from "./position";
import type { Sandbox } from "./sandbox";

function Copyable({
  name,
  action,
  text,
  error,
}: {
  name: string;
  action: string;
  text?: string;
  error?: Error;
}) {
  if (text === undefined) return <Pending error={error} />;
  return (
    <div class="copyable">
      <label class="field">
        <span class="eyebrow">{name}</span>
        <input readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <CopyButton text={text} label={action} />
    </div>
  );
}

/** The position as a link and as a fumen, and the way in for a fumen. */
export function ShareDialog({ sandbox, onClose }: { sandbox: Sandbox; onClose(): void }) {
  const [position] = useState(() => sandbox.now());
  const { settings, tables } = position;
  const { url } = usePublicAddress();
  const preset = useAnswer(() => resolveSettings({ preset: settings.preset }), []);
  const fumen = useAnswer(async () => toFumen(position), []);
  const [pasted, setPasted] = useState({ text: "", error: "" });

  const open = (event: Event) => {
    event.preventDefault();
    try {
      const pages = fromFumen(pasted.text);
      sandbox.open(pages.map((sketch) => positionOf({ ...settings, width: MAX_WIDTH }, tables, sketch)));
      if (pages.length > 1) toast(say("practice.itHasCountPages", { count: pages.length }));
      onClose();
    } catch (error) {
      setPasted({ ...pasted, error: (error as Error).message });
    }
  };

  return (
    <Dialog title={say("practice.shareThisPosition")} onClose={onClose}>
      <Copyable
        name={say("practice.link")}
        action={say("common.copyTheLink")}
        text={preset.value && `${url}/practice#${formatLink(position, preset.value.settings)}`}
        error={preset.error}
      />
      <Copyable
        name={say("practice.fumen")}
        action={say("practice.copyTheFumen")}
        text={fumen.value}
        error={fumen.error}
      />
      <p class="hint">{say("practice.linkAlsoHoldsRules")}</p>
      <form class="copyable" onSubmit={open}>
        <label class="field">
          <span class="eyebrow">{say("practice.openAFumen")}</span>
          <input
            placeholder={say("practice.fumenExample")}
            autocomplete="off"
            value={pasted.text}
            aria-invalid={!!pasted.error}
            onInput={(event) => setPasted({ text: event.currentTarget.value, error: "" })}
          />
        </label>
        <button type="submit">{say("practice.open")}</button>
      </form>
      {pasted.error && (
        <p class="error" role="alert">
          {pasted.error}
        </p>
      )}
    </Dialog>
  );
}
