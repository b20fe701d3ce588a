import { useMemo, useState } from "preact/hooks";
import { Choice } from "../../ui/Choice";
import { eliminates } from "../data/known";
import { isInPlay } from "../entrant/outlook";
import type { Here } from "../here";
import { Alerts } from "../organiser/Alerts";
import { EntrantDialog } from "../organiser/EntrantDialog";
import { MatchDialog } from "../organiser/MatchDialog";
import { Bracket } from "./Bracket";
import type { Showing } from "./MatchCard";
import { Path } from "./Path";
import { Podium } from "./Podium";
import { Rounds } from "./Rounds";
import { Standings } from "./Standings";
import { cuts, liveCut } from "./tree";
import "./drawn.css";
import { say } from "../../lang/say";

const views = () =>
  [
    ["bracket", say("tournament.bracket")],
    ["rounds", say("tournament.rounds")],
    ["standings", say("tournament.standings")],
  ] as const;

interface Chosen {
  view?: ReturnType<typeof views>[number][0];
  /** Empty for nobody. Unset, it is the viewer's own entry. */
  followed?: string;
  /** 0 for the rounds that are still open. */
  cut?: number;
}

/** With more entrants than this, a phone starts with the list of a round, and a followed path gets a strip. */
const SMALL_FIELD = 16;

/** What was chosen in each tournament, so that it is still there after watching a match. */
const choices = new Map<string, Chosen>();

/** A tournament from its start on: the bracket, the rounds and the standings. */
export function Drawn(here: Here) {
  const { t, me, organiser } = here;
  const [chosen, setChosen] = useState(choices.get(t.id) ?? {});
  const [picked, setPicked] = useState<string>();
  const [managed, setManaged] = useState<string>();
  const choose = (changes: Chosen) => {
    choices.set(t.id, { ...chosen, ...changes });
    setChosen({ ...chosen, ...changes });
  };

  const drawn = useMemo(
    () => t.entrants.filter(({ seed }) => seed).sort((a, b) => a.name.localeCompare(b.name)),
    [t.entrants],
  );
  const large = drawn.length > SMALL_FIELD;
  const cramped = large && matchMedia("(max-width: 48rem)").matches;
  const view = chosen.view ?? (eliminates(t) && !cramped ? "bracket" : "rounds");
  const followed = (chosen.followed ?? (me?.seed ? me.id : "")) || undefined;
  const showing: Showing = {
    t,
    followed,
    onCall: me && isInPlay(t, me),
    onPick: organiser && setPicked,
    onHold: organiser && ((stage, held) => organiser.attempt(`/holds/${stage}`, { held })),
  };
  const standings = (
    <Standings
      t={t}
      followed={followed}
      onFollow={(entrant) => choose({ followed: entrant === followed ? "" : entrant })}
      onManage={organiser && setManaged}
    />
  );
  const match = t.matchById.get(picked);
  const entrant = t.entrantById.get(managed);

  return (
    <>
      {organiser && <Alerts t={t} onPick={setPicked} />}
      {t.state === "over" && <Podium t={t} />}
      <div class="row view-bar">
        <Choice
          label={say("tournament.view")}
          options={views().slice(eliminates(t) ? 0 : 1)}
          value={view}
          onChange={(view) => choose({ view })}
        />
        {view === "bracket" && large && (
          <select
            aria-label={say("tournament.roundsShown")}
            value={chosen.cut ?? 0}
            onChange={(event) => choose({ cut: Number(event.currentTarget.value) })}
          >
            <option value={0}>
              {t.state === "over" ? say("tournament.theLastRounds") : say("tournament.openRounds")}
            </option>
            {cuts(t).map((cut, i) => (
              <option key={cut} value={cut}>
                {i === 0
                  ? say("tournament.allRounds")
                  : say("tournament.fromLastNumber", { number: 2 * cut })}
              </option>
            ))}
          </select>
        )}
        <select
          aria-label={say("tournament.followAnEntrant")}
          value={followed ?? ""}
          onChange={(event) => choose({ followed: event.currentTarget.value })}
        >
          <option value="">
            {followed ? say("tournament.followNobody") : say("tournament.followAnEntrantPending")}
          </option>
          {drawn.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </div>
      {(large || view !== "bracket") && <Path {...showing} />}
      {view === "bracket" && <Bracket {...showing} cut={chosen.cut || liveCut(t)} />}
      {view === "rounds" && (
        <div class="rounds-view">
          <Rounds {...showing} />
          {!eliminates(t) && standings}
        </div>
      )}
      {view === "standings" && standings}
      {organiser && match && (
        <MatchDialog {...here} organiser={organiser} match={match} onClose={() => setPicked(undefined)} />
      )}
      {organiser && entrant && (
        <EntrantDialog
          {...here}
          organiser={organiser}
          subject={entrant}
          onClose={() => setManaged(undefined)}
        />
      )}
    </>
  );
}
