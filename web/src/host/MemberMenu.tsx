import { useState } from "preact/hooks";
import { say } from "../lang/say";
import type { Session } from "../net/session";
import { IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";

const MemberDialog = lazy(async () => (await import("../screens/deferred")).MemberDialog);

/** The host's tools for one player or spectator. Others see nothing. */
export function MemberMenu({ session, memberId }: { session: Session; memberId: string }) {
  const [open, setOpen] = useState(false);
  const room = session.room.value;
  if (!room || !session.you.value?.host) return null;
  const member = [...room.players, ...room.audience].find(({ id }) => id === memberId);
  if (!member) return null;
  return (
    <>
      <IconButton
        icon="more"
        label={say("common.manageName", { name: member.name })}
        onClick={() => setOpen(true)}
      />
      {open && <MemberDialog session={session} room={room} member={member} onClose={() => setOpen(false)} />}
    </>
  );
}
