import { useState } from "preact/hooks";
import { MAX_WIDTH } from "../engine/state";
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

function Copyable({ name, text, error }: { name: string; text?: string; error?: Error }) {
  if (text === undefined) return <Pending error={error} />;
  return (
    <div class="copyable">
      <label class="field">
        <span class="eyebrow">{name}</span>
        <input readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <CopyButton text={text} label={`Copy the ${name.toLowerCase()}`} />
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
      if (pages.length > 1) toast(`It has ${pages.length} pages. Redo steps through them.`);
      onClose();
    } catch (error) {
      setPasted({ ...pasted, error: (error as Error).message });
    }
  };

  return (
    <Dialog title="Share this position" onClose={onClose}>
      <Copyable
        name="Link"
        text={preset.value && `${url}/practice#${formatLink(position, preset.value.settings)}`}
        error={preset.error}
      />
      <Copyable name="Fumen" text={fumen.value} error={fumen.error} />
      <p class="hint">The link also holds the rules, the chain and the incoming garbage.</p>
      <form class="copyable" onSubmit={open}>
        <label class="field">
          <span class="eyebrow">Open a fumen</span>
          <input
            placeholder="v115@… or a link that holds one"
            autocomplete="off"
            value={pasted.text}
            aria-invalid={!!pasted.error}
            onInput={(event) => setPasted({ text: event.currentTarget.value, error: "" })}
          />
        </label>
        <button type="submit">Open</button>
      </form>
      {pasted.error && (
        <p class="error" role="alert">
          {pasted.error}
        </p>
      )}
    </Dialog>
  );
}
