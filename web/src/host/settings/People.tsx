import type { Room } from "../../net/messages";
import type { Session } from "../../net/session";
import { MemberMenu } from "../MemberMenu";

/** Everybody in the room with their tools, which the lobby's seats do not offer during a match. */
export function People({ session, room }: { session: Session; room: Room }) {
  return (
    <div class="setting-groups">
      {Object.entries({ Players: room.players, Audience: room.audience }).map(([heading, members]) => (
        <section key={heading}>
          <h3>{heading}</h3>
          {!members.length && <p class="option hint">Nobody.</p>}
          {members.map(({ id, name, muted }) => (
            <div key={id} class="option">
              <span class="clip">
                <bdi>{name}</bdi> {muted && <span class="tag">Muted</span>}
              </span>
              <MemberMenu session={session} memberId={id} />
            </div>
          ))}
        </section>
      ))}
    </div>
  );
}
