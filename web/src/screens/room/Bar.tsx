import type { ComponentChildren } from "preact";
import { DelayNote } from "../../host/DelayNote";
import { say } from "../../lang/say";
import type { Session } from "../../net/session";
import type { Room, You } from "../../net/wire";
import { Icon } from "../../ui/Icon";
import { Logo } from "../../ui/Logo";
import { SettingsButton } from "../SettingsButton";

/** What every screen within a room is given. */
export interface Inside {
  session: Session;
  room: Room;
  you: You;
  /** Absent for the holder of a watch link. */
  code?: string;
  onLeave(): void;
}

interface Props extends Inside {
  onSettings?: () => void;
  children?: ComponentChildren;
}

/** The strip along the top of a room. */
export function Bar({ session, room, onLeave, onSettings, children }: Props) {
  return (
    <header class="bar">
      <button type="button" class="quiet" aria-label={say("room.leave")} onClick={onLeave}>
        <Icon name="back" />
        <span>{say("room.leave")}</span>
      </button>
      <Logo />
      <div class="bar-tools">{children}</div>
      <DelayNote session={session} />
      {room.spectators > 0 && (
        <span class="hint">
          <Icon name="eye" label={say("room.watching")} /> {room.spectators}
        </span>
      )}
      <SettingsButton onOpen={onSettings} />
    </header>
  );
}
