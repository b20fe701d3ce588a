// What the stream shows while there are no boards.

import { say } from "../../lang/say";
import type { TournamentMatch } from "../../net/wire";
import { QrCode } from "../../ui/QrCode";
import { Podium } from "../bracket/Podium";
import type { Known } from "../data/known";
import { stageTitle } from "../stages";
import { formats, isScored, noteOn, progress, sideName } from "../wording";
import { sidesShown } from "./Scoreline";

/** The featured match, before it is played and after. */
export function MatchPoster({ t, match }: { t: Known; match: TournamentMatch }) {
  const stage = t.stageById.get(match.stage);
  const over = match.state === "over";
  return (
    <main class="poster">
      <p class="eyebrow">
        {over ? say("tournament.result") : say("tournament.upNext")} · <bdi>{t.name}</bdi>
      </p>
      <h1>{stageTitle(t, stage)}</h1>
      <div class="poster-sides">
        {sidesShown(t, match).map((side, i) => {
          const seed = t.entrantById.get(side.entrant)?.seed;
          const won = over && !!seed && side.entrant === match.winner;
          return (
            <p key={i} data-won={over ? won : undefined}>
              <bdi>{sideName(t, side)}</bdi>{" "}
              <small>{won ? say("tournament.winner") : seed && say("tournament.seed", { seed })}</small>
            </p>
          );
        })}
        <b>
          {isScored(match)
            ? sidesShown(t, match)
                .map(({ wins }) => wins ?? 0)
                .join("–")
            : say("tournament.vs")}
        </b>
      </div>
      <p class="dim">{(over && noteOn(t, match)) || say("common.firstToWins", { wins: stage?.first_to })}</p>
    </main>
  );
}

/** The tournament itself: the way to sign up or to follow it, and at the end its winners. */
export function EventCard({ t, link }: { t: Known; link: string }) {
  const entrants = t.entrants.filter(({ seed }) => seed).length;
  return (
    <main class="poster">
      <p class="eyebrow">{progress(t)}</p>
      <h1>
        <bdi>{t.name}</bdi>
      </h1>
      {t.state === "over" ? (
        <Podium t={t} />
      ) : (
        <QrCode text={link} label={say("tournament.tournamentsLinkAsQr")} />
      )}
      <p class="dim">
        {formats()[t.format][0]} · {say("tournament.entrantCount", { count: entrants })}
      </p>
    </main>
  );
}
