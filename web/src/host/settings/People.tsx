import { useState } from "preact/hooks";
import { say } from "../../lang/say";
import type { Session } from "../../net/session";
import type { Player, Room, Spectator } from "../../net/wire";
import { IconButton } from "../../ui/Icon";
import { MemberDialog } from "../tools/MemberDialog";

interface Props {
  session: Session;
  room: Room;
}

function Person({ member, ...inside }: Props & { member: Player | Spectator }) {
  const [open, setOpen] = useState(false);
  return (
    <div class="option">
      <span>
        <bdi>{member.name}</bdi> {member.muted && <span class="tag">{say("common.muted")}</span>}
      </span>
      <IconButton
        icon="more"
        label={say("common.manageName", { name: member.name })}
        onClick={() => setOpen(true)}
      />
      {open && <MemberDialog {...inside} member={member} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** Everybody in the room with the host's tools, which the lobby's seats do not offer during a match. */
export function People({ session, room }: Props) {
  return (
    <div class="setting-groups">
      {(
        [
          [say("rules.players"), room.players],
          [say("rules.audience"), room.audience],
        ] as const
      ).map(([heading, members]) => (
        <section key={heading}>
          <h3>{heading}</h3>
          {!members.length && <p class="option hint">{say("rules.nobody")}</p>}
          {members.map((member) => (
            <Person key={member.id} session={session} room={room} member={member} />
          ))}
        </section>
      ))}
    </div>
  );
}
