import { useState } from "preact/hooks";
import { Confirm } from "../../host/tools/Confirm";
import { LineForm } from "../../host/tools/LineForm";
import { rich, say } from "../../lang/say";
import type { EntrantKey, EntrantStatus, TournamentEntrant } from "../../net/wire";
import { MAX_NAME_LENGTH } from "../../screens/lengths";
import { Dialog } from "../../ui/Dialog";
import { toast } from "../../ui/Toasts";
import { hasLeft } from "../data/known";
import type { Organising } from "../here";
import { Invitation } from "../signup/Invitation";
import { ConsentDialog, type Proposal } from "./ConsentDialog";
import { reseed } from "./reseed";

type Props = Organising & { subject: TournamentEntrant; onClose(): void };

/** By the status that it gives: the button, and what it does. */
type Ruled = Exclude<EntrantStatus, "signed_up">;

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
      (error: Error) => setProblem(error.message),
    );
  const rekey = () =>
    organiser.send<EntrantKey>(`${route}/key`, {}).then(
      (entry) => setKey(entry.key),
      (error: Error) => toast(error.message, "error"),
    );
  const ruling = (status: Ruled) => {
    const action = say(`organiser.rulingAction.${status}`);
    const propose = () =>
      setProposal({
        title: say(`organiser.rulingQuestion.${status}`),
        effect: rich(`organiser.rulingEffect.${status}`, { name }),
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
        label={say("organiser.name")}
        action={say("organiser.rename")}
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
          label={say("organiser.seed")}
          action={say("organiser.setSeed")}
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
            {checkedIn ? say("organiser.undoCheckIn") : say("common.checkIn")}
          </button>
        )}
        <button type="button" onClick={() => (subject.unclaimed ? rekey() : setAsking("key"))}>
          {say("organiser.newPrivateLink")}
        </button>
        {!started && (
          <button type="button" class="danger" onClick={() => setAsking("remove")}>
            {say("organiser.remove")}
          </button>
        )}
        {started && hasLeft(subject) && ruling("checked_in")}
        {t.state === "running" && checkedIn && ruling("withdrawn")}
        {started && subject.status !== "disqualified" && ruling("disqualified")}
      </div>
      {key && (
        <>
          <p class="hint">{rich("organiser.giveThisToName", { name })}</p>
          <Invitation link={`${link}#entrant=${key}`} label={say("organiser.entrantsPrivateLink")} />
        </>
      )}
      {asking === "key" && (
        <Confirm
          title={say("organiser.replaceTheLink")}
          action={say("organiser.replace")}
          onConfirm={rekey}
          onClose={() => setAsking(undefined)}
        >
          {rich("organiser.browserInWhichName", { name })}
        </Confirm>
      )}
      {asking === "remove" && (
        <Confirm
          title={say("organiser.removeThisEntrant")}
          action={say("organiser.remove")}
          onConfirm={() => organiser.attempt(route)}
          onClose={() => setAsking(undefined)}
        >
          {rich("organiser.nameLeavesList", { name })}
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
