import { useState } from "preact/hooks";
import { Confirm } from "../../host/tools/Confirm";
import { dateOf } from "../../lang/intl";
import { say } from "../../lang/say";
import type { Organising } from "../here";
import { TermsDialog } from "../terms/TermsDialog";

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
      <h2>{say("signup.youAreOrganiser")}</h2>
      <p class="hint">
        {present < 2
          ? say("signup.itTakesTwoEntrants")
          : say("signup.presentEntrantsHaveChecked", { present })}
        {t.starts_at && ` ${say("signup.itStartsByItself", { time: dateOf(t.starts_at) })}`}
      </p>
      <button type="button" class="primary large" disabled={present < 2} onClick={() => setOpen("start")}>
        {say("signup.startTheTournament")}
      </button>
      <div class="row">
        <button type="button" class="grow" onClick={() => setOpen("terms")}>
          {say("signup.changeTheTerms")}
        </button>
        {absent.length > 0 && (
          <button type="button" class="grow" disabled={checking} onClick={checkInAll}>
            {say("signup.checkInAll")}
          </button>
        )}
      </div>
      {open === "terms" && (
        <TermsDialog
          title={say("signup.changeTheTerms")}
          action={say("signup.saveTheTerms")}
          terms={t}
          settings={t.settings}
          onSubmit={(request) => organiser.send("/terms", request).then(close)}
          onClose={close}
        />
      )}
      {open === "start" && (
        <Confirm
          title={say("signup.startTheTournamentQuestion")}
          action={say("signup.start")}
          onConfirm={() => organiser.attempt("/start", {})}
          onClose={close}
        >
          {say("signup.signUpClosesAndFirst", { present })}
          {absent.length > 0 && ` ${say("signup.leavesOut", { count: absent.length })}`}
        </Confirm>
      )}
    </section>
  );
}
