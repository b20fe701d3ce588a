import type { Session } from "../net/session";
import { CopyButton } from "../ui/CopyButton";
import { usePublicAddress } from "../ui/usePublicAddress";

/** The links that show a room without letting anybody into it. */
export function WatchLinks({ session }: { session: Session }) {
  const root = usePublicAddress().url;
  const key = session.you.value?.watch_key;
  const delay = session.room.value?.settings.spectator_delay;
  if (!key) return null;
  const link = `${root}/w/${key}`;
  return (
    <div class="field">
      <div class="row">
        <CopyButton class="small grow" text={link} label="Watch link" />
        <CopyButton class="small grow" text={`${link}?caster`} label="Caster link" />
      </div>
      <p class="hint">
        Neither shows the code or takes a seat. In OBS, add the caster link as a browser source.
        {!!delay && ` Spectators see everything ${delay} s late.`}
      </p>
    </div>
  );
}
