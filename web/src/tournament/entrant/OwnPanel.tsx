import { useState } from "preact/hooks";
import { Confirm } from "../../host/tools/Confirm";
import type { TournamentMatch } from "../../net/wire";
import { SettingsButton } from "../../screens/SettingsButton";
import { CopyButton } from "../../ui/CopyButton";
import { Icon } from "../../ui/Icon";
import { keep } from "../data/keys";
import type { Entered } from "../here";
import { Call } from "./Call";
import { isInPlay, outlook } from "./outlook";
import { ring } from "./ring";
import "./entrant.css";
import { say } from "../../lang/say";

/** A page's first click also starts its audio, which takes a moment. */
const AUDIO_START_MS = 150;

interface Props extends Entered {
  call?: TournamentMatch;
  /** They have played a match that the bracket still has open. */
  played: boolean;
  onWarmUp(): void;
}

/** An entrant's own corner of the page. */
export function OwnPanel({ call, played, onWarmUp, ...here }: Props) {
  const { t, link, entrant, me } = here;
  const [leaving, setLeaving] = useState(false);
  const started = t.state !== "sign_up";

  async function withdraw() {
    if ((await entrant.attempt("/me")) && !started) keep(t.id, { entrant: undefined });
  }

  return (
    <section class="panel own-entry" aria-label={say("tournament.yourEntry")}>
      {call ? (
        <Call {...here} match={call} />
      ) : (
        <div class="own-outlook">
          <h2>
            <bdi>{me.name}</bdi>
          </h2>
          <p class="dim" role="status">
            {played ? say("tournament.yourResultIsOnItsWay") : outlook(t, me)}
          </p>
        </div>
      )}
      {t.check_in_open && me.status === "signed_up" && (
        <button type="button" class="primary large" onClick={() => entrant.attempt("/me/check-in", {})}>
          {say("common.checkIn")}
        </button>
      )}
      {isInPlay(t, me) && (
        <div class="row">
          <button type="button" class="small" onClick={onWarmUp}>
            <Icon name="play" />
            {say("common.warmUp")}
          </button>
          <button type="button" class="small" onClick={() => setTimeout(ring, AUDIO_START_MS)}>
            {say("tournament.testTheSound")}
          </button>
          <SettingsButton />
          <CopyButton
            class="small"
            text={`${link}#entrant=${entrant.key}`}
            label={say("tournament.myPrivateLink")}
          />
          {/* To withdraw now would turn the match that they have played into a walkover. */}
          {!played && (
            <button type="button" class="small quiet danger" onClick={() => setLeaving(true)}>
              {say("tournament.withdraw")}
            </button>
          )}
        </div>
      )}
      {leaving && (
        <Confirm
          title={say("tournament.withdrawQuestion")}
          action={say("tournament.withdraw")}
          onConfirm={withdraw}
          onClose={() => setLeaving(false)}
        >
          {started ? say("tournament.youLoseEveryMatch") : say("tournament.yourNameLeavesList")}
        </Confirm>
      )}
    </section>
  );
}
