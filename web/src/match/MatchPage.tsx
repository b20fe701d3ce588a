import type { StoredMatch } from "../net/wire";
import { ownProfile } from "../profile/own";
import { ownToken } from "../screens/identity";
import { Page } from "../screens/Page";
import { follow } from "../screens/router";
import { Unavailable } from "../screens/Unavailable";
import { CopyButton } from "../ui/CopyButton";
import { Icon } from "../ui/Icon";
import { useAnswer } from "../ui/useAnswer";
import { usePublicAddress } from "../ui/usePublicAddress";
import { isMissing } from "../ui/useStored";
import { Rounds } from "./Rounds";
import { namesAll, Scoreboard } from "./Scoreboard";
import { Totals } from "./Totals";
import { useMatch } from "./useMatch";
import { howItEnded, matchName, terms, verdict } from "./wording";
import "./match.css";
import { dateOf } from "../lang/intl";
import { say } from "../lang/say";

function NoMatch({ error }: { error: Error }) {
  return isMissing(error) ? (
    <Unavailable title={say("match.matchNotFound")} why={say("match.checkLinkMatchAppears")} missing />
  ) : (
    <Unavailable title={say("match.thisMatchCannotBeShown")} why={error.message} missing={false} />
  );
}

/** The verdict's outline, so that little moves when the match arrives. */
function Awaited() {
  return (
    <section class="panel stack verdict">
      <header>
        <p class="eyebrow">{say("match.summary")}</p>
        <h1>{say("match.match")}</h1>
        <p class="dim" role="status">
          {say("common.loading")}
        </p>
      </header>
      <div class="scoreboard awaited">
        <div />
        <div />
      </div>
    </section>
  );
}

function Verdict({ match, me }: { match: StoredMatch; me?: string }) {
  const { url } = usePublicAddress();
  return (
    <section class="panel stack verdict" data-won={match.winners.length > 0}>
      <header>
        <p class="eyebrow">
          {matchName(match)} · <time dateTime={match.played_at}>{dateOf(match.played_at)}</time>
        </p>
        <h1>{verdict(match)}</h1>
        <p class="dim">{howItEnded(match)}</p>
      </header>
      <Scoreboard match={match} me={me} />
      <footer class="row">
        <ul class="row centered" aria-label={say("match.rules")}>
          {terms(match).map((term) => (
            <li key={term} class="tag">
              {term}
            </li>
          ))}
        </ul>
        {match.fixture && (
          <a class="button small" href={`t/${match.fixture.tournament}`} onClick={follow}>
            <Icon name="trophy" />
            {say("match.theTournament")}
          </a>
        )}
        <CopyButton class="small" text={`${url}/m/${match.id}`} label={say("common.copyTheLink")} />
      </footer>
    </section>
  );
}

/** A stored match, for anybody who has its address. */
export function MatchPage({ id }: { id: string }) {
  const { value: match, error } = useMatch(id, ownToken());
  const me = useAnswer(ownProfile, []).value?.id;
  if (!match)
    return <Page title={say("match.match")}>{error ? <NoMatch error={error} /> : <Awaited />}</Page>;

  // The figures of a match of one round are that round's.
  const totals = match.rounds.length > 1 || (match.rounds.length === 0 && !namesAll(match));
  return (
    <Page title={verdict(match)}>
      <Verdict match={match} me={me} />
      {totals && <Totals match={match} me={me} />}
      <Rounds match={match} me={me} />
    </Page>
  );
}
