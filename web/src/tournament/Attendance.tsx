import { useState } from "preact/hooks";
import { Page, Pending } from "../screens/Page";
import { query } from "../screens/router";
import { Drawn } from "./bracket/Drawn";
import { Call } from "./entrant/Call";
import { OwnPanel } from "./entrant/OwnPanel";
import { SignUp } from "./entrant/SignUp";
import { useCall } from "./entrant/useCall";
import { Warming } from "./entrant/Warming";
import { Heading } from "./Heading";
import { type Here, VISITS } from "./here";
import { useUnattended } from "./organiser/Alerts";
import { MatchRoom } from "./rooms/MatchRoom";
import { Gathering } from "./signup/Gathering";
import "./tournament.css";
import { say } from "../lang/say";

/**
 * What somebody at a tournament is doing: looking at it, warming up, or being in a match's room. An entrant is
 * called from any of them. It is `unsure` while a key is being tried.
 */
export function Attendance({ unsure, ...here }: Here & { unsure: boolean }) {
  const { t, feed, entrant, me } = here;
  const [warming, setWarming] = useState(false);
  const asked = new URLSearchParams(query.value);
  const visit = VISITS.find((name) => asked.has(name));
  const { call, played } = useCall(here, asked.get("play"));
  const stuck = useUnattended(here, warming || !!visit);
  const floatingCall = call && <Call {...here} match={call} floating />;

  if (visit) {
    if (warming) setWarming(false);
    const match = asked.get(visit) ?? "";
    if (unsure && visit !== "watch") {
      return (
        <Page title={t.name}>
          <Pending error={feed.trouble.value} />
        </Page>
      );
    }
    return (
      <>
        <MatchRoom key={visit + match} {...here} visit={visit} match={match} />
        {floatingCall}
      </>
    );
  }

  if (warming) {
    return (
      <Warming t={t} onStop={() => setWarming(false)}>
        {floatingCall}
      </Warming>
    );
  }

  const own =
    entrant && me ? (
      <OwnPanel
        {...here}
        entrant={entrant}
        me={me}
        call={call}
        played={played}
        onWarmUp={() => setWarming(true)}
      />
    ) : (
      !unsure && !entrant && <SignUp {...here} />
    );
  return (
    <Page title={stuck ? say("tournament.stuckNobodyCameName", { stuck, name: t.name }) : t.name}>
      <div class="stack tournament" data-state={t.state}>
        <Heading {...here} />
        <div role="alert">
          {feed.trouble.value && <p class="reconnecting">{say("tournament.pageIsNotUp")}</p>}
        </div>
        {t.state === "sign_up" ? (
          <Gathering {...here}>{own}</Gathering>
        ) : (
          <>
            {own}
            <Drawn {...here} />
          </>
        )}
      </div>
    </Page>
  );
}
