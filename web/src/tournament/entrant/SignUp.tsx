import { useId, useState } from "preact/hooks";
import { call } from "../../net/api";
import type { EntrantKey } from "../../net/wire";
import { ownToken } from "../../screens/identity";
import { MAX_NAME_LENGTH } from "../../screens/lengths";
import { playerName } from "../../screens/name";
import { keep } from "../data/keys";
import type { Here } from "../here";
import { useSubmit, withoutField } from "../useSubmit";
import "./entrant.css";

/** Enters under a new name, or claims one that the organiser listed, which can still be done after the start. */
export function SignUp({ t, feed }: Here) {
  const id = useId();
  const open = t.state === "sign_up";
  const [name, setName] = useState(open ? playerName.value : "");
  const { submit, busy, refusal } = useSubmit(async () => {
    const body = { name };
    const entry = await call<EntrantKey>(`${feed.route}/entrants`, {
      method: "POST",
      body,
      token: ownToken(),
    });
    keep(t.id, { entrant: entry.key });
    await feed.refresh();
  });

  const listed = t.entrants.filter(({ unclaimed, seed }) => unclaimed && seed);
  if (t.state === "over" || (!open && listed.length === 0)) return null;
  const claims = listed.some((other) => other.name.toLowerCase() === name.trim().toLowerCase());
  const full = t.entrants.length >= t.size;
  const form = (
    <form class="stack" onSubmit={submit}>
      {listed.length > 0 && (
        <label class="field">
          <span class="eyebrow">Are you on the list?</span>
          <select value={claims ? name : ""} onChange={(event) => setName(event.currentTarget.value)}>
            <option value="">Find your name…</option>
            {listed.map((other) => (
              <option key={other.id} value={other.name}>
                {other.name}
              </option>
            ))}
          </select>
        </label>
      )}
      {open && (
        <label class="field">
          <span class="eyebrow">Your name</span>
          <input
            required
            value={name}
            maxLength={MAX_NAME_LENGTH}
            autocomplete="nickname"
            spellcheck={false}
            dir="auto"
            aria-invalid={!!refusal}
            aria-describedby={id}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
      )}
      <p id={id} class={refusal ? "error" : "hint"} aria-live="polite">
        {withoutField(refusal) ??
          (open && full && !claims
            ? "Every place is taken."
            : "No account is needed. This browser remembers your entry.")}
      </p>
      <button type="submit" class="primary large" disabled={busy || (!open && !claims)}>
        {claims || !open ? "Claim this name" : "Sign up"}
      </button>
    </form>
  );
  return open ? (
    <section class="panel stack" aria-label="Sign up">
      <h2>Take part</h2>
      {form}
    </section>
  ) : (
    <details class="panel late-claim">
      <summary>Are you in the bracket? Claim your name</summary>
      {form}
    </details>
  );
}
