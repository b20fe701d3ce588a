import { useState } from "preact/hooks";
import { Confirm } from "../../host/tools/Confirm";
import { count } from "../../screens/format";
import type { Organising } from "../here";
import { TermsDialog } from "../terms/TermsDialog";
import { startTime } from "../wording";

/** The organiser's way to change the terms, and to start. */
export function StartPanel({ t, organiser }: Organising) {
  const [open, setOpen] = useState<"terms" | "start">();
  const [checking, setChecking] = useState(false);
  const close = () => setOpen(undefined);
  const absent = t.entrants.filter(({ status }) => status !== "checked_in");
  const present = t.entrants.length - absent.length;

  async function checkInAll() {
    setChecking(true);
    for (const { id } of absent) {
      if (!(await organiser.attempt(`/entrants/${id}`, { status: "checked_in" }))) break;
    }
    setChecking(false);
  }

  return (
    <section class="panel stack">
      <h2>You are the organiser</h2>
      <p class="hint">
        {present < 2 ? "It takes two entrants who have checked in." : `${present} entrants have checked in.`}
        {t.starts_at && ` It starts by itself on ${startTime(t.starts_at)}.`}
      </p>
      <button type="button" class="primary large" disabled={present < 2} onClick={() => setOpen("start")}>
        Start the tournament
      </button>
      <div class="row">
        <button type="button" class="grow" onClick={() => setOpen("terms")}>
          Change the terms
        </button>
        {absent.length > 0 && (
          <button type="button" class="grow" disabled={checking} onClick={checkInAll}>
            Check in all
          </button>
        )}
      </div>
      {open === "terms" && (
        <TermsDialog
          title="Change the terms"
          action="Save the terms"
          terms={t}
          settings={t.settings}
          onSubmit={(request) => organiser.send("/terms", request).then(close)}
          onClose={close}
        />
      )}
      {open === "start" && (
        <Confirm
          title="Start the tournament?"
          action="Start"
          onConfirm={() => organiser.attempt("/start", {})}
          onClose={close}
        >
          Sign-up closes, and the first matches of {present} entrants are called.
          {absent.length > 0 && ` That leaves out ${count(absent.length, "entrant")} who did not check in.`}
        </Confirm>
      )}
    </section>
  );
}
