import { useMemo, useState } from "preact/hooks";
import { count } from "../../screens/format";
import { Dialog } from "../../ui/Dialog";
import type { Organising } from "../here";
import { useSubmit, withoutField } from "../useSubmit";
import { readPasted, sift } from "./paste";

/** Shows what a pasted list would add, before it does. */
export function PasteDialog({ t, organiser, onClose }: Organising & { onClose(): void }) {
  const [text, setText] = useState("");
  const [picked, setPicked] = useState<number>();
  const { columns, likeliest } = useMemo(() => readPasted(text), [text]);
  const column = picked ?? likeliest;
  const listed = t.entrants.map(({ name }) => name);
  const { fresh, skipped } = sift(columns[column]?.names ?? [], listed, t.size - listed.length);
  const { submit, busy, refusal, dismiss } = useSubmit(() =>
    organiser.send("/list", { entrants: fresh.map((name) => ({ name })) }).then(onClose),
  );
  const refused = fresh[Number(/^entrants\[(\d+)]/.exec(refusal ?? "")?.[1])];

  return (
    <Dialog title="Paste a list" onClose={onClose}>
      <form class="stack paste" onSubmit={submit} onInput={dismiss}>
        <label class="field">
          <span class="eyebrow">Names, best seed first</span>
          <textarea
            autofocus
            rows={6}
            spellcheck={false}
            placeholder="Cells from a spreadsheet, a list from a chat, or one name on each line"
            value={text}
            onInput={(event) => {
              setText(event.currentTarget.value);
              setPicked(undefined);
            }}
          />
        </label>
        {columns.length > 1 && (
          <label class="field">
            <span class="eyebrow">The column with the names</span>
            <select value={column} onChange={(event) => setPicked(Number(event.currentTarget.value))}>
              {columns.map(({ label }, i) => (
                <option key={i} value={i}>
                  {i + 1}: {label}
                </option>
              ))}
            </select>
          </label>
        )}
        {fresh.length > 0 && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          <ol class="row" aria-label="Names to add" tabIndex={0}>
            {fresh.map((name) => (
              <li key={name} class="tag">
                <bdi class="clip">{name}</bdi>
              </li>
            ))}
          </ol>
        )}
        {skipped.length > 0 && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: as above
          <ol class="hint" aria-label="Left out" tabIndex={0}>
            {skipped.map(({ name, why }, i) => (
              <li key={i} class="clip">
                Left out, {why}: <bdi>{name}</bdi>
              </li>
            ))}
          </ol>
        )}
        {refusal && (
          <p class="error" role="alert">
            {refused && <bdi>{refused}: </bdi>}
            {withoutField(refusal)}
          </p>
        )}
        <button type="submit" class="primary" disabled={busy || fresh.length === 0}>
          Add {count(fresh.length, "name")}
        </button>
      </form>
    </Dialog>
  );
}
