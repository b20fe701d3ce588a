import { useState } from "preact/hooks";
import { PersonDialog } from "../../conduct/PersonDialog";
import { canActOn, sceneOf } from "../../conduct/scene";
import { say } from "../../lang/say";
import type { HostCommand } from "../../net/commands";
import type { Session } from "../../net/session";
import type { Player, Room, Spectator } from "../../net/wire";
import { Dialog } from "../../ui/Dialog";
import { Confirm } from "./Confirm";
import { Option } from "./Option";

const AUDIENCE = -1;
const HANDICAPS = [25, 50, 75, 100, 125, 150, 200, 300, 400];

/** The tools that ask first: each one's label, its warning and its command. */
const questions = () =>
  ({
    host: [say("host.makeHost"), say("host.theyGetAllOfHosts"), { type: "hand_over" }],
    kick: [say("host.kick"), say("host.theyLeaveRoomAndLose"), { type: "kick" }],
    ban: [say("host.ban"), say("host.theyLeaveRoomAndTheir"), { type: "kick", ban: true }],
    address: [
      say("host.banByAddress"),
      say("host.thisAlsoKeepsOut"),
      { type: "kick", ban: true, by_address: true },
    ],
  }) as const;

type Asked = keyof ReturnType<typeof questions>;

interface Props {
  session: Session;
  room: Room;
  member: Player | Spectator;
  onClose(): void;
}

export function MemberDialog({ session, room, member, onClose }: Props) {
  const [asked, setAsked] = useState<Asked>();
  const [personal, setPersonal] = useState(false);
  const { id, name } = member;
  const player = "seat" in member ? member : undefined;
  const send = (command: HostCommand) => session.send(command);

  if (personal) return <PersonDialog person={member} scene={sceneOf(session)} onClose={onClose} />;
  if (asked) {
    const [label, warning, command] = questions()[asked];
    return (
      <Confirm
        title={say("host.actionOnMember", { action: label, name })}
        action={label}
        onConfirm={() => send({ ...command, member: id })}
        onClose={onClose}
      >
        {warning}
      </Confirm>
    );
  }

  const otherPerson = !player?.bot && id !== room.host;
  const ask = (tool: Asked, style?: string) => (
    <button type="button" class={style} onClick={() => setAsked(tool)}>
      {questions()[tool][0]}
    </button>
  );
  return (
    <Dialog title={name} onClose={onClose}>
      <div>
        <Placing room={room} player={player} onMove={(to) => send({ type: "move", member: id, ...to })} />
        {otherPerson && (
          <Option label={say("common.muted")} hint={say("host.theyCanReadChat")}>
            {(control) => (
              <input
                {...control}
                type="checkbox"
                checked={!!member.muted}
                onChange={(event) => send({ type: "mute", member: id, muted: event.currentTarget.checked })}
              />
            )}
          </Option>
        )}
      </div>
      {otherPerson && (
        <div class="row member-tools">
          {!room.tournament && ask("host")}
          {ask("kick", "danger")}
          {ask("ban", "danger")}
          {ask("address", "danger")}
        </div>
      )}
      {canActOn(session, member) && (
        <button type="button" class="quiet" onClick={() => setPersonal(true)}>
          {say("conduct.blockOrReport")}
        </button>
      )}
      {!!player?.bot && (
        <button type="button" class="danger" onClick={() => send({ type: "kick", member: id })}>
          {say("host.removeBot")}
        </button>
      )}
    </Dialog>
  );
}

function seatLabel(number: number, sitter?: { name: string }, player?: Player): string {
  if (!sitter) return say("host.seatNumberFree", { number });
  return sitter === player
    ? say("host.seatNumber", { number })
    : say("host.seatNumberName", { number, name: sitter.name });
}

interface PlacingProps {
  room: Room;
  player?: Player;
  onMove(to: Omit<Extract<HostCommand, { type: "move" }>, "type" | "member">): void;
}

/** A member's seat, team and handicap. During a match the one move is to the audience. */
function Placing({ room, player, onMove }: PlacingProps) {
  const running = room.phase !== "lobby";
  const { seats, teams } = room.settings;
  const places = Array.from({ length: seats }, (_, seat): Entry => {
    const sitter = [...room.players, ...(room.reserved ?? [])].find((other) => other.seat === seat);
    return [seat, seatLabel(seat + 1, sitter, player)];
  }).filter(([seat]) => !running || seat === player?.seat);
  if (!player?.bot) places.push([AUDIENCE, say("host.audience")]);

  return (
    <>
      <Pick
        label={say("host.place")}
        hint={running ? say("host.leavingSeatLosesRound") : say("host.takenSeatIsSwapped")}
        entries={places}
        value={player?.seat ?? AUDIENCE}
        onPick={(seat) => onMove(seat === AUDIENCE ? { audience: true } : { seat })}
      />
      {player?.team && (
        <Pick
          label={say("host.team")}
          entries={Array.from({ length: teams }, (_, i) => [i + 1, say("common.team", { team: i + 1 })])}
          value={player.team}
          disabled={running}
          onPick={(team) => onMove({ team })}
        />
      )}
      {player && (
        <Pick
          label={say("host.handicap")}
          hint={say("host.shareOfTheirAttack")}
          entries={[...new Set([...HANDICAPS, player.handicap])].map((percent) => [percent, `${percent}%`])}
          value={player.handicap}
          disabled={running}
          onPick={(handicap) => onMove({ handicap })}
        />
      )}
    </>
  );
}

type Entry = [value: number, text: string];

interface PickProps {
  label: string;
  hint?: string;
  entries: Entry[];
  value: number;
  disabled?: boolean;
  onPick(value: number): void;
}

function Pick({ label, hint, entries, value, disabled, onPick }: PickProps) {
  return (
    <Option label={label} hint={hint}>
      {(control) => (
        <select
          {...control}
          value={value}
          disabled={disabled}
          onChange={(event) => onPick(+event.currentTarget.value)}
        >
          {entries.map(([entry, text]) => (
            <option key={entry} value={entry}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Option>
  );
}
