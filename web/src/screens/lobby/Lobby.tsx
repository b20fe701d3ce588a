import { AddBots } from "../../host/AddBots";
import { Chat } from "../../host/Chat";
import { HostTools } from "../../host/HostTools";
import { RoomSettingsButton, StartButtons } from "../../host/RoomButtons";
import { Rulings } from "../../host/Rulings";
import { rich, say } from "../../lang/say";
import { MatchLink } from "../../match/MatchLink";
import { useMatch } from "../../match/useMatch";
import { Icon } from "../../ui/Icon";
import { Bar, type Inside } from "../room/Bar";
import { Forfeit } from "../room/Forfeit";
import { ReadyButton } from "../room/ReadyButton";
import { awaited, sideName, startsNoShowClock } from "../room/situation";
import { useMedia } from "../room/useMedia";
import { useTitle } from "../router";
import { Invite } from "./Invite";
import { rulesSummary } from "./rules";
import { Audience, Seats } from "./Seats";
import { WarmUp } from "./WarmUp";
import "./lobby.css";

function LastMatch({ room, code }: Inside) {
  const winner = room.match_winners?.[0];
  // A watch link may be all that its holder is allowed on this server.
  const readable = useMatch(code ? undefined : room.match, undefined).value;
  const linked = room.match && (code || readable);
  if (!winner && !linked) return null;
  return (
    <div class="row last-match">
      {winner && (
        <p>
          <Icon name="trophy" /> {rich("lobby.nameWonLastMatch", { name: <bdi>{sideName(winner)}</bdi> })}
        </p>
      )}
      {linked && <MatchLink room={room} label={winner ? undefined : say("lobby.summaryOfLastMatch")} />}
    </div>
  );
}

export function Lobby(inside: Inside) {
  const { session, room, you, code, title = room.title } = inside;
  const narrow = useMedia("(max-width: 48rem)");
  const folded = useMedia("(max-width: 64rem)");
  useTitle(title ? `${awaited(room)} · ${title}` : awaited(room));
  const settings = code && <RoomSettingsButton session={session} code={code} />;
  const bots = <AddBots session={session} />;
  const tucked = you.host && narrow;
  return (
    <>
      <Bar {...inside}>
        {you.host && (
          <HostTools folded={folded}>
            {tucked && settings}
            {tucked && bots}
            <StartButtons session={session} />
            <Rulings session={session} />
          </HostTools>
        )}
      </Bar>
      <main class="lobby">
        <header class="lobby-head">
          <h1>
            <bdi>{title || say("lobby.lobby")}</bdi>
          </h1>
          <div class="row">
            {you.role === "player" && !room.tournament && (
              <button type="button" class="quiet" onClick={() => session.send({ type: "stand" })}>
                {say("lobby.standUp")}
              </button>
            )}
            {!tucked && settings}
          </div>
          <ul class="row" aria-label={say("lobby.rules")}>
            {rulesSummary(room).map((rule) => (
              <li key={rule} class="tag">
                {rule}
              </li>
            ))}
          </ul>
          <LastMatch {...inside} />
        </header>
        <div class="lobby-floor">
          <Seats {...inside} />
          {!tucked && bots}
          <Audience {...inside} />
        </div>
        <div class="lobby-foot">
          <Forfeit {...inside} />
          {startsNoShowClock(room, session.welcome.value?.id) && (
            <p class="absence">{say("lobby.readyStartsClock")}</p>
          )}
          <ReadyButton {...inside} label={say("lobby.ready")} />
        </div>
        <div class="lobby-side">
          {code && !room.tournament && <Invite session={session} code={code} />}
          {code && <WarmUp settings={room.settings} />}
          <div class="panel talk">
            <Chat session={session} />
          </div>
        </div>
      </main>
    </>
  );
}
