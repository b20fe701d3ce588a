import { useId, useState } from "preact/hooks";
import { call } from "../../net/api";
import type { EntrantKey } from "../../net/wire";
import { ownToken } from "../../screens/identity";
import { MAX_NAME_LENGTH } from "../../screens/lengths";
import { playerName } from "../../screens/name";
import { useSubmit } from "../../ui/useSubmit";
import { keep } from "../data/keys";
import type { Here } from "../here";
import "./entrant.css";
import { say } from "../../lang/say";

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
          <span class="eyebrow">{say("tournament.areYouOnList")}</span>
          <select value={claims ? name : ""} onChange={(event) => setName(event.currentTarget.value)}>
            <option value="">{say("tournament.findYourName")}</option>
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
          <span class="eyebrow">{say("common.yourName")}</span>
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
        {refusal ??
          (open && full && !claims
            ? say("tournament.everyPlaceIsTaken")
            : say("tournament.noAccountIsNeeded"))}
      </p>
      <button type="submit" class="primary large" disabled={busy || (!open && !claims)}>
        {claims || !open ? say("tournament.claimThisName") : say("tournament.signUp")}
      </button>
    </form>
  );
  return open ? (
    <section class="panel stack" aria-label={say("tournament.signUp")}>
      <h2>{say("tournament.takePart")}</h2>
      {form}
    </section>
  ) : (
    <details class="panel late-claim">
      <summary>{say("tournament.areYouInBracket")}</summary>
      {form}
    </details>
  );
}
