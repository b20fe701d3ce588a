import type { ComponentChildren } from "preact";
import { DelayNote } from "../../host/DelayNote";
import { say } from "../../lang/say";
import type { Session } from "../../net/session";
import type { Room, You } from "../../net/wire";
import { Icon } from "../../ui/Icon";
import { Logo } from "../../ui/Logo";
import { SettingsButton } from "../SettingsButton";
import type { PlayedRound } from "./useRounds";

/** What every screen within a room is given. */
export interface Inside {
  session: Session;
  room: Room;
  you: You;
  rounds: PlayedRound[];
  /** Absent for the holder of a watch link. */
  code?: string;
  /** Takes the place of the title that the server gave the room. */
  title?: string;
  onLeave(): void;
}

interface Props extends Inside {
  onSettings?: () => void;
  /** Beside the way out. */
  start?: ComponentChildren;
  middle?: ComponentChildren;
  children?: ComponentChildren;
}

/** The strip along the top of a room. */
export function Bar({ session, room, onLeave, onSettings, start, middle, children }: Props) {
  return (
    <header class="bar">
      <div class="bar-start">
        <button type="button" class="quiet" aria-label={say("room.leave")} onClick={onLeave}>
          <Icon name="back" />
          <span>{say("room.leave")}</span>
        </button>
        <Logo />
        {start}
      </div>
      {middle}
      <div class="bar-tools">
        <DelayNote session={session} />
        {room.spectators > 0 && (
          <span class="hint bar-audience">
            <Icon name="eye" label={say("room.watching")} /> {room.spectators}
          </span>
        )}
        {children}
        <SettingsButton onOpen={onSettings} />
      </div>
    </header>
  );
}
