import type { Side, TournamentMatch } from "../../net/wire";
import { follow } from "../../screens/router";
import { Icon } from "../../ui/Icon";
import type { Known } from "../data/known";
import { visitTo } from "../here";
import { isScored, matchName, noteOn, sideName } from "../wording";
import "./card.css";
import { say } from "../../lang/say";

/** What every view of the matches is given. */
export interface Showing {
  t: Known;
  /** The entrant whose matches stand out. */
  followed?: string;
  /** The viewer may yet be called to a match, so other pages open beside this one. */
  onCall?: boolean;
  /** The organiser's: with it, a card opens their tools, and is not a link. */
  onPick?(match: string): void;
  /** The organiser's. */
  onHold?(stage: string, held: boolean): void;
}

type Props = Showing & { match: TournamentMatch };

function SideLine({ t, match, followed, side }: Props & { side: Side }) {
  const entrant = t.entrantById.get(side.entrant);
  const won = !!entrant && match.winner === entrant.id;
  const outcome = !entrant ? "open" : won ? "won" : match.state === "over" ? "lost" : undefined;
  const name = sideName(t, side);
  return (
    <span class="card-side" data-outcome={outcome} data-followed={entrant && entrant.id === followed}>
      <small>{entrant?.seed}</small> <bdi title={name}>{name}</bdi>{" "}
      <b>
        {isScored(match) ? (side.wins ?? 0) : won && <Icon name="check" />}
        {side.here && !isScored(match) && <Icon name="user" label={say("tournament.isThere")} />}
      </b>
      {won && <span class="sr-only"> {say("tournament.won")}</span>}{" "}
    </span>
  );
}

/** A running match leads to its boards, and a finished one to its page. */
export function MatchCard(props: Props) {
  const { t, match, followed, onCall, onPick } = props;
  const href = match.watch_key ? visitTo(t, "watch", match.id) : match.stored && `m/${match.stored}`;
  const marks = {
    class: "match-card",
    "data-match": match.id,
    "data-state": match.playing ? "live" : match.unattended ? "unattended" : match.state,
    "data-followed": !!followed && match.entrants.includes(followed),
  };
  const face = (
    <>
      <span class="card-head">
        <span class="sr-only">{matchName(t, match)} </span>
        <span aria-hidden="true">{match.number}</span>
        {t.stream.match === match.id && <Icon name="film" label={say("tournament.onTheStream")} />}
        <span class="card-note">{noteOn(t, match)} </span>
        {href && <Icon name={match.watch_key ? "eye" : "onward"} />}
      </span>
      {match.sides.map((side, seat) => (
        <SideLine key={seat} {...props} side={side} />
      ))}
    </>
  );
  if (onPick && match.number) {
    return (
      <button type="button" {...marks} onClick={() => onPick(match.id)}>
        {face}
      </button>
    );
  }
  const opening = onCall && !match.watch_key ? { target: "_blank", rel: "noopener" } : { onClick: follow };
  return href ? (
    <a {...marks} href={href} {...opening}>
      {face}
    </a>
  ) : (
    <div {...marks}>{face}</div>
  );
}
