import { useState } from "preact/hooks";
import { say } from "../lang/say";
import type { Round } from "../net/wire";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/Icon";
import { ReportForm } from "./PersonDialog";

/** Reports one of a stored round's players, with the round as the evidence. */
export function ReportRound({ round, ownId }: { round: Round; ownId?: string }) {
  const others = round.standings.filter(({ id, bot }) => id && !bot && id !== ownId);
  const [picked, pick] = useState<string>();
  const person = others.find(({ id }) => id === picked);
  const close = () => pick(undefined);
  if (others.length === 0) return null;
  return (
    <>
      <IconButton icon="flag" label={say("conduct.reportThisRound")} onClick={() => pick(others[0]?.id)} />
      {person && (
        <Dialog title={say("conduct.reportName", { name: person.name })} onClose={close}>
          {others.length > 1 && (
            <select
              aria-label={say("conduct.player")}
              value={picked}
              onChange={(event) => pick(event.currentTarget.value)}
            >
              {others.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          )}
          <ReportForm
            person={person}
            scene={{ round: { id: round.round, players: [person.id] } }}
            onClose={close}
          />
        </Dialog>
      )}
    </>
  );
}
