import { useMemo, useState } from "preact/hooks";
import { rich, say } from "../../lang/say";
import { Dialog } from "../../ui/Dialog";
import { useSubmit } from "../../ui/useSubmit";
import type { Organising } from "../here";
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
    <Dialog title={say("signup.pasteAList")} onClose={onClose}>
      <form class="stack paste" onSubmit={submit} onInput={dismiss}>
        <label class="field">
          <span class="eyebrow">{say("signup.namesBestSeedFirst")}</span>
          <textarea
            autofocus
            rows={6}
            spellcheck={false}
            placeholder={say("signup.cellsFromSpreadsheetList")}
            value={text}
            onInput={(event) => {
              setText(event.currentTarget.value);
              setPicked(undefined);
            }}
          />
        </label>
        {columns.length > 1 && (
          <label class="field">
            <span class="eyebrow">{say("signup.columnWithNames")}</span>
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
          <ol class="row" aria-label={say("signup.namesToAdd")} tabIndex={0}>
            {fresh.map((name) => (
              <li key={name} class="tag">
                <bdi>{name}</bdi>
              </li>
            ))}
          </ol>
        )}
        {skipped.length > 0 && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: as above
          <ol class="hint" aria-label={say("signup.leftOut")} tabIndex={0}>
            {skipped.map(({ name, why }, i) => (
              <li key={i}>{rich("signup.leftOutWhyName", { why, name: <bdi>{name}</bdi> })}</li>
            ))}
          </ol>
        )}
        {refusal && (
          <p class="error" role="alert">
            {refused && <bdi>{refused}: </bdi>}
            {refusal}
          </p>
        )}
        <button type="submit" class="primary" disabled={busy || fresh.length === 0}>
          {say("signup.addNames", { count: fresh.length })}
        </button>
      </form>
    </Dialog>
  );
}
