import { Chat } from "../../host/Chat";
import { HostPanel } from "../../host/HostPanel";
import { RefereeBar } from "../../host/RefereeBar";
import { MatchLink } from "../../match/MatchLink";
import { Bar, type Inside } from "../room/Bar";
import { Forfeit } from "../room/Forfeit";
import { ReadyButton } from "../room/ReadyButton";
import { awaited, sideName } from "../room/situation";
import { useTitle } from "../router";
import { Invite } from "./Invite";
import { rulesSummary } from "./rules";
import { Audience, Seats } from "./Seats";
import { WarmUp } from "./WarmUp";
import "./lobby.css";
import { rich, say } from "../../lang/say";

export function Lobby(inside: Inside) {
  const { session, room, you, code } = inside;
  const winner = room.match_winners?.[0];
  useTitle(room.title ? `${awaited(room)} · ${room.title}` : awaited(room));
  return (
    <>
      <Bar {...inside}>
        <RefereeBar session={session} />
      </Bar>
      <main class="lobby">
        <section class="panel stack table">
          <header class="row">
            <h1 class="grow">
              <bdi>{room.title || say("lobby.lobby")}</bdi>
            </h1>
            {you.role === "player" && !room.tournament && (
              <button type="button" class="quiet" onClick={() => session.send({ type: "stand" })}>
                {say("lobby.standUp")}
              </button>
            )}
            {code && <HostPanel session={session} code={code} />}
          </header>
          <ul class="row" aria-label={say("lobby.rules")}>
            {rulesSummary(room).map((rule) => (
              <li key={rule} class="tag">
                {rule}
              </li>
            ))}
          </ul>
          {(winner || room.match) && (
            <div class="row last-match">
              {winner && (
                <p class="grow">{rich("lobby.nameWonLastMatch", { name: <bdi>{sideName(winner)}</bdi> })}</p>
              )}
              <MatchLink room={room} label={winner ? undefined : say("lobby.summaryOfLastMatch")} />
            </div>
          )}
          <Seats {...inside} />
          <Audience {...inside} />
          <Forfeit {...inside} />
          <ReadyButton {...inside} label={say("lobby.ready")} />
        </section>
        {code && !room.tournament && <Invite session={session} code={code} />}
        <section class="panel talk">
          <Chat session={session} />
        </section>
        <WarmUp settings={room.settings} />
      </main>
    </>
  );
}
