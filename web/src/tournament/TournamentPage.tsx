import { useEffect, useState } from "preact/hooks";
import { say } from "../lang/say";
import { Page, Pending } from "../screens/Page";
import { follow, query, takeFragment, useTitle } from "../screens/router";
import { Notice } from "../ui/Notice";
import { usePublicAddress } from "../ui/usePublicAddress";
import { Attendance } from "./Attendance";
import { Broadcast } from "./caster/Broadcast";
import { Feed } from "./data/feed";
import { keep, useKey } from "./data/keys";

function Missing() {
  useTitle(say("tournament.tournamentNotFound"));
  return (
    <Notice title={say("tournament.tournamentNotFound")}>
      <p class="dim">{say("tournament.checkLinkItsOrganiser")}</p>
      <a class="button primary" href="./" onClick={follow}>
        {say("common.goToHomePage")}
      </a>
    </Notice>
  );
}

function Visit({ feed, link }: { feed: Feed; link: string }) {
  const [fragment] = useState(takeFragment);
  const organiser = useKey(feed, "organiser", fragment.get("organiser"));
  const entrant = useKey(feed, "entrant", fragment.get("entrant"));
  const t = feed.known.value;
  const missing = feed.trouble.value?.code === "not_found";
  const me = t?.entrantById.get(entrant.id);

  // The home page lists those that have a name.
  useEffect(() => {
    if (t || missing) keep(feed.id, { name: missing ? undefined : t?.name });
  }, [t?.name, missing, organiser.holder, entrant.holder]);

  const unlisted = !!t && !!entrant.id && !me;
  useEffect(() => {
    if (unlisted) entrant.recheck();
  }, [unlisted]);

  if (missing) return <Missing />;
  if (!t) {
    return (
      <Page title={say("tournament.tournament")}>
        <Pending error={feed.trouble.value} />
      </Page>
    );
  }
  return (
    <Attendance
      t={t}
      feed={feed}
      link={link}
      organiser={organiser.holder}
      entrant={entrant.holder}
      me={me}
      unsure={organiser.pending || entrant.pending}
    />
  );
}

/** The one address of a tournament, for its organiser, its entrants, its spectators and its stream. */
export function TournamentPage({ id }: { id: string }) {
  const [feed] = useState(() => new Feed(id));
  useEffect(() => feed.start(), []);
  const link = `${usePublicAddress().url}/t/${id}`;
  const Screen = new URLSearchParams(query.value).has("caster") ? Broadcast : Visit;
  return <Screen feed={feed} link={link} />;
}
