import { useState } from "preact/hooks";
import { say } from "../../lang/say";
import type { TournamentMatch } from "../../net/wire";
import { follow } from "../../screens/router";
import { Dialog } from "../../ui/Dialog";
import { Icon, type IconName } from "../../ui/Icon";
import { MatchCard } from "../bracket/MatchCard";
import { type Organising, visitTo } from "../here";
import { matchName } from "../wording";
import { ConsentDialog, type Proposal } from "./ConsentDialog";
import { RulingForm } from "./RulingForm";
import { StreamButtons } from "./StreamButtons";

const way = (href: string, icon: IconName, label: string) => (
  <a class="button" href={href} onClick={follow}>
    <Icon name={icon} />
    {label}
  </a>
);

/** All that the organiser can do with one match. */
export function MatchDialog({
  match,
  onClose,
  ...here
}: Organising & { match: TournamentMatch; onClose(): void }) {
  const { t } = here;
  const [proposal, setProposal] = useState<Proposal>();
  return (
    <Dialog title={matchName(t, match)} onClose={onClose}>
      <MatchCard t={t} onCall match={match} />
      {match.state === "ready" && (
        <div class="row member-tools">
          {way(visitTo(t, "watch", match.id), "eye", say("common.watch"))}
          {way(visitTo(t, "referee", match.id), "crown", say("organiser.referee"))}
        </div>
      )}
      {match.stored && (
        <a class="button" href={`m/${match.stored}`} target="_blank" rel="noopener">
          <Icon name="chart" />
          {say("common.matchSummary")}
        </a>
      )}
      <StreamButtons {...here} match={match.id} />
      {match.entrants.length === 2 && (
        <RulingForm key={match.entrants.join()} t={t} match={match} onPropose={setProposal} />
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
