import { useState } from "preact/hooks";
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
      <span class="clip">
        <bdi>{member.name}</bdi> {member.muted && <span class="tag">Muted</span>}
      </span>
      <IconButton icon="more" label={`Manage ${member.name}`} onClick={() => setOpen(true)} />
      {open && <MemberDialog {...inside} member={member} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** Everybody in the room with the host's tools, which the lobby's seats do not offer during a match. */
export function People({ session, room }: Props) {
  return (
    <div class="setting-groups">
      {Object.entries({ Players: room.players, Audience: room.audience }).map(([heading, members]) => (
        <section key={heading}>
          <h3>{heading}</h3>
          {!members.length && <p class="option hint">Nobody.</p>}
          {members.map((member) => (
            <Person key={member.id} session={session} room={room} member={member} />
          ))}
        </section>
      ))}
    </div>
  );
}
