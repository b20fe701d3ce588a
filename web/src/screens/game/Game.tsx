import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Chat } from "../../host/Chat";
import { HostTools } from "../../host/HostTools";
import { RoomSettingsButton, StartButtons } from "../../host/RoomButtons";
import { PauseButton, Rulings } from "../../host/Rulings";
import { ViewBar } from "../../host/ViewBar";
import { shortcutLabel, useShortcut } from "../../input/shortcuts";
import type { LiveRound } from "../../net/live";
import { Stage, type View } from "../../play/Stage";
import { Icon } from "../../ui/Icon";
import { Bar, type Inside } from "../room/Bar";
import { Forfeit } from "../room/Forfeit";
import { ReadyButton } from "../room/ReadyButton";
import { facing, lastWord, maySit } from "../room/situation";
import { useMedia } from "../room/useMedia";
import { usePolled } from "../room/usePolled";
import { useTitle } from "../router";
import { Intro } from "./Intro";
import { MatchResult } from "./MatchResult";
import { Absence, Notes } from "./Notes";
import { OpeningHints } from "./OpeningHints";
import { Overlay } from "./Overlay";
import { RoundResult } from "./RoundResult";
import { Tally } from "./Tally";
import "./game.css";
import { say } from "../../lang/say";

const PLAYER: View = { kind: "player" };

/** A spectator's way into the next match, while this one runs. */
function QueueButton({ session, you }: Inside) {
  const queued = you.queue > 0;
  return (
    <button
      type="button"
      class="small"
      aria-pressed={queued}
      onClick={() => session.send({ type: queued ? "stand" : "sit" })}
    >
      {queued
        ? say("game.inQueue", { queue: you.queue })
        : you.seat_kept
          ? say("common.takeASeat")
          : say("common.queueForSeat")}
    </button>
  );
}

/** The living opponent after the present target, by seat. */
function nextTarget(round: LiveRound): number | null {
  const own = round.players.find(({ seat }) => seat === round.seat);
  const rivals = round.players
    .filter((other) => other !== own && !(other.team && other.team === own?.team))
    .map(({ seat }) => seat)
    .filter((seat) => !round.board(seat)?.end);
  const present = round.board(round.seat ?? -1)?.target ?? -1;
  return rivals.find((seat) => seat > present) ?? rivals[0] ?? null;
}

function waitingFor({ players }: Inside["room"]): string {
  const [first, ...others] = players.filter((player) => !player.connected);
  if (first && others.length === 0) return say("game.waitingForNameToReconnect", { name: first.name });
  return say("game.waitingForPlayersToReconnect");
}

function aimHint(): string {
  const key = shortcutLabel("target");
  if (matchMedia("(pointer: coarse)").matches) return say("game.tapBoardToAttack");
  return key ? say("game.clickOrPress", { key }) : say("game.clickBoardToAttack");
}

interface Props extends Inside {
  onDismiss(): void;
  /** Takes the place of the usual result of a match. */
  ending?: ComponentChildren;
}

/** A match in progress, for players and spectators alike, and then its result. */
export function Game({ onDismiss, ending, ...inside }: Props) {
  const { session, room, you, code } = inside;
  const round = session.round.value;
  const result = session.result.value;
  const seat = round?.seat ?? null;
  const out = usePolled(() => seat !== null && !!round?.board(seat)?.end);
  const playing = seat !== null && !out;

  // Whoever is out keeps their own view until they pick another.
  const [picked, setView] = useState(PLAYER);
  const view = playing ? PLAYER : picked;
  const aims = playing && room.settings.targeting === "manual" && room.players.length > 2;
  const paused = room.phase === "paused";
  const inBreak = !room.round && room.players.some(({ wins }) => wins > 0);
  const activity = playing ? say("game.playing") : out ? say("game.out") : say("game.watching");
  const over = room.phase === "lobby";
  const running = !over && !result;
  const me = session.welcome.value?.id;
  const pair = over ? undefined : facing(room.players, me);
  const plays = you.role === "player";
  const views = round && !playing && running;
  const queues = code && !playing && !over && maySit(room, you);
  const wide = useMedia("(min-width: 80rem)");
  useTitle(lastWord(room, result, me) ?? (paused ? say("common.paused") : activity));
  useShortcut("target", aims && round && (() => session.send({ type: "target", seat: nextTarget(round) })));

  function pick(other: number) {
    if (!playing) setView({ kind: "follow", seat: other });
    // A tap on the own board turns the piece, and must not cost the target.
    else if (aims && other !== seat) session.send({ type: "target", seat: other });
  }

  const rematch = (
    <MatchResult {...inside} next={() => <ReadyButton {...inside} label={say("game.rematch")} />}>
      <button type="button" class="quiet" onClick={onDismiss}>
        <Icon name="back" />
        {say("game.backToLobby")}
      </button>
    </MatchResult>
  );
  return (
    <>
      <Bar
        {...inside}
        start={<Chat session={session} compact />}
        middle={pair && <Tally pair={pair} settings={room.settings} />}
      >
        {aims && running && <p class="hint aim-hint">{aimHint()}</p>}
        <PauseButton session={session} />
        {code && you.host && (
          <HostTools folded={plays || !wide}>
            <Rulings session={session} />
            <StartButtons session={session} />
            {!playing && <RoomSettingsButton session={session} code={code} />}
          </HostTools>
        )}
      </Bar>
      <main class="game">
        {round && (
          <Stage
            round={round}
            view={view}
            seated={room.players}
            pings={session.pings.value}
            playable={playing && running}
            onPick={pick}
            onFocus={(seats) => session.send({ type: "focus", seats })}
          />
        )}
        {running && !paused && round && pair && <Intro round={round} pair={pair} />}
        {running && !paused && <OpeningHints round={round} />}
        {running && !paused && <Notes {...inside} />}
        {paused && (
          <Overlay title={say("common.paused")}>
            <p class="dim">{room.waiting ? waitingFor(room) : say("game.playGoesOnAfter")}</p>
            {room.forfeit_at ? <Forfeit {...inside} /> : <Absence {...inside} />}
          </Overlay>
        )}
        {over && (ending ?? rematch)}
        {!over && !paused && (result || inBreak) && <RoundResult {...inside} result={result} />}
      </main>
      {(views || queues) && (
        <footer class="watch-dock">
          {views && <ViewBar view={view} onView={setView} round={round} />}
          {queues && <QueueButton {...inside} />}
        </footer>
      )}
    </>
  );
}
