import { useState } from "preact/hooks";
import { ReportRound } from "../conduct/ReportRound";
import { say } from "../lang/say";
import { summaryName } from "../match/MatchLink";
import { getRound } from "../net/history";
import type { Round } from "../net/wire";
import { ownProfile } from "../profile/own";
import { duration } from "../screens/format";
import { ownToken } from "../screens/identity";
import { Page, Pending } from "../screens/Page";
import { follow } from "../screens/router";
import { Unavailable } from "../screens/Unavailable";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { toast } from "../ui/Toasts";
import { useAnswer } from "../ui/useAnswer";
import { usePublicAddress } from "../ui/usePublicAddress";
import { isMissing } from "../ui/useStored";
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
      <IconButton icon="link" label={say("common.share")} onClick={() => setMoment(now())} />
      <IconButton icon="download" label={say("replay.download")} onClick={save} />
      {moment && (
        <Dialog title={say("replay.shareThisReplay")} onClose={() => setMoment(undefined)}>
          <label class="field">
            <span class="eyebrow">{say("replay.linkToTime", { time: duration(moment.tick) })}</span>
            <input readOnly value={url + formatMoment(moment)} onFocus={(e) => e.currentTarget.select()} />
          </label>
          <CopyButton
            class="primary"
            text={url + formatMoment(moment)}
            label={say("replay.copyLinkToThis")}
          />
          <CopyButton text={url} label={say("replay.copyLinkToStart")} />
          <p class="hint">{say("replay.anybodyWithLinkCan")}</p>
        </Dialog>
      )}
    </>
  );
}

/** A replay does not name its match, which has no outcome until later. The stored round does. */
function ToMatch({ stored }: { stored: Round }) {
  if (!stored.match) return null;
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
  const stored = useAnswer(() => getRound(round), [round]).value;
  if (!value) {
    return (
      <Page title={say("replay.replay")}>
        {error ? (
          <Unavailable
            title={say("replay.thisReplayCannotBeShown")}
            why={error.message}
            missing={isMissing(error)}
          />
        ) : (
          <>
            <h1>{say("replay.replay")}</h1>
            <Pending />
          </>
        )}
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
          {stored && <ToMatch stored={stored} />}
          {stored && <ReportRound round={stored} ownId={me?.id} />}
          <Sharing round={round} now={now} />
        </>
      )}
    />
  );
}
