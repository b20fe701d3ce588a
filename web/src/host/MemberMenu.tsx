import { useState } from "preact/hooks";
import { PersonButton } from "../conduct/PersonButton";
import { canActOn, sceneOf } from "../conduct/scene";
import { say } from "../lang/say";
import type { Session } from "../net/session";
import { IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";

const MemberDialog = lazy(async () => (await import("../screens/deferred")).MemberDialog);

/** The host's tools for one player or spectator. Others can block or report them. */
export function MemberMenu({ session, memberId }: { session: Session; memberId: string }) {
  const [open, setOpen] = useState(false);
  const room = session.room.value;
  const member = room && [...room.players, ...room.audience].find(({ id }) => id === memberId);
  if (!room || !member) return null;
  if (!session.you.value?.host) {
    return canActOn(session, member) ? <PersonButton person={member} scene={sceneOf(session)} /> : null;
  }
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
