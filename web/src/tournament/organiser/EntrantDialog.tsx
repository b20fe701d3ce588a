import { useState } from "preact/hooks";
import { Confirm } from "../../host/tools/Confirm";
import { LineForm } from "../../host/tools/LineForm";
import type { EntrantKey, EntrantStatus, TournamentEntrant } from "../../net/wire";
import { MAX_NAME_LENGTH } from "../../screens/lengths";
import { Dialog } from "../../ui/Dialog";
import { toast } from "../../ui/Toasts";
import { hasLeft } from "../data/known";
import type { Organising } from "../here";
import { Invitation } from "../signup/Invitation";
import { withoutField } from "../useSubmit";
import { ConsentDialog, type Proposal } from "./ConsentDialog";
import { reseed } from "./reseed";

type Props = Organising & { subject: TournamentEntrant; onClose(): void };

/** By the status that it gives: the button, and what it does. */
const RULINGS = {
  withdrawn: ["Withdraw", "loses every match that they have left, and keeps their results."],
  disqualified: ["Disqualify", "loses every match that they have left, and is shown as disqualified."],
  checked_in: ["Readmit", "is back in, and the matches that they lost by being away are reopened."],
} as const;

/** All that the organiser can do with one entrant. */
export function EntrantDialog({ subject, onClose, ...here }: Props) {
  const { t, link, organiser } = here;
  const [asking, setAsking] = useState<"remove" | "key">();
  const [proposal, setProposal] = useState<Proposal>();
  const [key, setKey] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const route = `/entrants/${subject.id}`;
  const name = <bdi>{subject.name}</bdi>;
  const started = t.state !== "sign_up";
  const checkedIn = subject.status === "checked_in";

  const rename = (name: string) =>
    organiser.send(route, { name }).then(
      () => setProblem(undefined),
      (error: Error) => setProblem(withoutField(error.message)),
    );
  const rekey = () =>
    organiser.send<EntrantKey>(`${route}/key`, {}).then(
      (entry) => setKey(entry.key),
      (error: Error) => toast(error.message, "error"),
    );
  const ruling = (status: EntrantStatus & keyof typeof RULINGS) => {
    const [action, effect] = RULINGS[status];
    const propose = () =>
      setProposal({
        title: `${action} this entrant?`,
        effect: [name, " ", effect],
        action,
        route,
        change: { status },
      });
    return (
      <button type="button" class={status === "checked_in" ? undefined : "danger"} onClick={propose}>
        {action}
      </button>
    );
  };

  return (
    <Dialog title={subject.name} onClose={onClose}>
      <LineForm
        label="Name"
        action="Rename"
        value={subject.name}
        required
        maxLength={MAX_NAME_LENGTH}
        onSubmit={rename}
      />
      {problem && (
        <p class="error" role="alert">
          {problem}
        </p>
      )}
      {!started && (
        <LineForm
          key={subject.seed}
          label="Seed"
          action="Set seed"
          value={String(subject.seed)}
          required
          inputMode="numeric"
          pattern="[0-9]+"
          onSubmit={(seed) => reseed(t, organiser, subject.id, Number(seed))}
        />
      )}
      <div class="row member-tools">
        {!started && (
          <button
            type="button"
            onClick={() => organiser.attempt(route, { status: checkedIn ? "signed_up" : "checked_in" })}
          >
            {checkedIn ? "Undo the check-in" : "Check in"}
          </button>
        )}
        <button type="button" onClick={() => (subject.unclaimed ? rekey() : setAsking("key"))}>
          New private link
        </button>
        {!started && (
          <button type="button" class="danger" onClick={() => setAsking("remove")}>
            Remove
          </button>
        )}
        {started && hasLeft(subject) && ruling("checked_in")}
        {t.state === "running" && checkedIn && ruling("withdrawn")}
        {started && subject.status !== "disqualified" && ruling("disqualified")}
      </div>
      {key && (
        <>
          <p class="hint">
            Give this to {name} alone: whoever opens it plays as them. It is not shown again.
          </p>
          <Invitation link={`${link}#entrant=${key}`} label="The entrant's private link" />
        </>
      )}
      {asking === "key" && (
        <Confirm
          title="Replace the link?"
          action="Replace"
          onConfirm={rekey}
          onClose={() => setAsking(undefined)}
        >
          The browser in which {name} has signed up is shut out, until it opens the new link.
        </Confirm>
      )}
      {asking === "remove" && (
        <Confirm
          title="Remove this entrant?"
          action="Remove"
          onConfirm={() => organiser.attempt(route)}
          onClose={() => setAsking(undefined)}
        >
          {name} leaves the list.
        </Confirm>
      )}
      {proposal && (
        <ConsentDialog
          {...here}
          proposal={proposal}
          onDone={onClose}
          onClose={() => setProposal(undefined)}
        />
      )}
    </Dialog>
  );
}
