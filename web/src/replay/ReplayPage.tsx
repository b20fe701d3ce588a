import { useState } from "preact/hooks";
import { summaryName } from "../match/MatchLink";
import { getRound } from "../net/history";
import { ownProfile } from "../profile/own";
import { duration } from "../screens/format";
import { ownToken } from "../screens/identity";
import { Page, Pending } from "../screens/Page";
import { follow } from "../screens/router";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { toast } from "../ui/Toasts";
import { useAnswer } from "../ui/useAnswer";
import { usePublicAddress } from "../ui/usePublicAddress";
import { formatMoment, type Moment, parseMoment } from "./moment";
import { Recording } from "./recording";
import { getFile, getScript } from "./script";
import { Viewer } from "./Viewer";

/** How long the browser is given to start saving a file. */
const SAVE_MS = 60_000;

async function download(round: string) {
  const href = URL.createObjectURL(await getFile(round, ownToken()));
  Object.assign(document.createElement("a"), { href, download: `rowfall-${round}.rfr` }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVE_MS);
}

function Sharing({ round, now }: { round: string; now(): Required<Moment> }) {
  const [moment, setMoment] = useState<Required<Moment>>();
  const url = `${usePublicAddress().url}/replay/${round}`;
  const save = () => download(round).catch((error) => toast(error.message, "error"));
  return (
    <>
      <IconButton icon="link" label="Share" onClick={() => setMoment(now())} />
      <IconButton icon="download" label="Download" onClick={save} />
      {moment && (
        <Dialog title="Share this replay" onClose={() => setMoment(undefined)}>
          <label class="field">
            <span class="eyebrow">Link to {duration(moment.tick)}</span>
            <input readOnly value={url + formatMoment(moment)} onFocus={(e) => e.currentTarget.select()} />
          </label>
          <CopyButton
            class="primary"
            text={url + formatMoment(moment)}
            label="Copy the link to this moment"
          />
          <CopyButton text={url} label="Copy the link to the start" />
          <p class="hint">Anybody with the link can watch. Replays expire, so download one to keep it.</p>
        </Dialog>
      )}
    </>
  );
}

/** A replay does not name its match, which has no outcome until later. The stored round does. */
function ToMatch({ round }: { round: string }) {
  const stored = useAnswer(() => getRound(round, ownToken()), [round]).value;
  if (!stored?.match) return null;
  const label = summaryName(stored.settings);
  return (
    <a class="button quiet square" href={`m/${stored.match}`} title={label} onClick={follow}>
      <Icon name="chart" label={label} />
    </a>
  );
}

/** The replay of a round that the server keeps. */
export function ReplayPage({ round }: { round: string }) {
  const { value, error } = useAnswer(
    () => Promise.all([getScript(round, ownToken()).then(Recording.of), ownProfile().catch(() => null)]),
    [round],
  );
  if (!value) {
    return (
      <Page title="Replay">
        <h1>{error ? "This replay cannot be shown" : "Replay"}</h1>
        <Pending error={error} />
      </Page>
    );
  }
  const [recording, me] = value;
  return (
    <Viewer
      recording={recording}
      start={parseMoment(location.search)}
      stored={round}
      opens={new URLSearchParams(location.search).get("open")}
      me={me?.id}
      tools={(now) => (
        <>
          <ToMatch round={round} />
          <Sharing round={round} now={now} />
        </>
      )}
    />
  );
}
