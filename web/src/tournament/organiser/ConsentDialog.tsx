import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { EntrantChange, Ruling, Undone } from "../../net/wire";
import { Dialog } from "../../ui/Dialog";
import { useAnswer } from "../../ui/useAnswer";
import { useSubmit } from "../../ui/useSubmit";
import type { Organising } from "../here";
import { matchName, nameOf } from "../wording";
import "./organiser.css";
import { rich, say } from "../../lang/say";

/** A change that may undo matches. */
export interface Proposal {
  title: string;
  /** What it does. */
  effect: ComponentChildren;
  /** The label of the button that goes ahead. */
  action: string;
  route: string;
  change: Ruling | EntrantChange;
}

interface Props extends Organising {
  proposal: Proposal;
  onDone(): void;
  onClose(): void;
}

/** Shows what a change would undo, and makes it only if it undoes no more than was shown. */
export function ConsentDialog({ t, organiser, proposal, onDone, onClose }: Props) {
  const { title, effect, action, route, change } = proposal;
  const [refusals, setRefusals] = useState(0);
  const preview = useAnswer(() => organiser.send<Undone>(route, { ...change, preview: true }), [refusals]);
  const undoes = preview.value?.undoes;
  const { submit, busy, refusal } = useSubmit(() =>
    organiser.send(route, { ...change, undoes }).then(onDone, (error) => {
      // Play has gone on meanwhile, so there may be more to undo.
      setRefusals(refusals + 1);
      throw error;
    }),
  );
  const problem = preview.error?.message ?? refusal;
  const matches = undoes?.flatMap((id) => t.matchById.get(id) ?? []);

  return (
    <Dialog title={title} onClose={onClose}>
      <p>{effect}</p>
      {matches?.length ? (
        <div class="field">
          <h3>{say("organiser.thisUndoes")}</h3>
          <ul class="undone" aria-label={say("organiser.thisUndoes")}>
            {matches.map((match) => (
              <li key={match.id}>
                <b>{matchName(t, match)}</b>
                <span>
                  {rich("organiser.undone", {
                    one: <bdi>{nameOf(t, match.entrants[0])}</bdi>,
                    other: <bdi>{nameOf(t, match.entrants[1])}</bdi>,
                    state: match.state !== "over" && match.playing ? "playing" : match.state,
                  })}
                </span>
              </li>
            ))}
          </ul>
        </div>
      ) : (
        !preview.error && (
          <p class="hint">
            {matches ? say("organiser.itUndoesNoOther") : say("organiser.findingWhatThisWould")}
          </p>
        )
      )}
      {problem && (
        <p class="error" role="alert">
          {problem}
        </p>
      )}
      <div class="row dialog-actions">
        <button type="button" class="quiet" onClick={onClose}>
          {say("common.cancel")}
        </button>
        <button type="button" class="danger" disabled={busy || !undoes} onClick={submit}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
