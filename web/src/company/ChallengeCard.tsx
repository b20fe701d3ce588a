import { useEffect, useState } from "preact/hooks";
import { say } from "../lang/say";
import { ProgramTag } from "../profile/Marks";
import { isNewcomer } from "../screens/newcomer";
import { accept, type OpenChallenge, turnDown } from "./challenges";
import { Emblem } from "./Emblem";

const OPEN_SECONDS = 60;

function useSecondsUntil(time: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, Math.round((time - now) / 1000));
}

function terms({ rated, first_to, preset, rival }: OpenChallenge): string {
  const parts = [
    rated ? say("company.ratedDuel") : say("company.friendlyDuel"),
    say("common.firstToWins", { wins: first_to }),
    preset !== "versus" && say("common.presetRules", { preset: say(`common.preset.${preset}`) }),
    !isNewcomer.value && rival.rating && say("company.rating", { rating: rival.rating }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** It never takes the focus, since keys may be steering a piece. */
export function ChallengeCard({ challenge }: { challenge: OpenChallenge }) {
  const { incoming, rival } = challenge;
  const { name } = rival;
  const seconds = useSecondsUntil(challenge.endsAt);
  const [busy, setBusy] = useState(false);
  const title = incoming ? say("company.challengesYou", { name }) : say("company.waitingFor", { name });

  async function answer(send: (challenge: OpenChallenge) => Promise<void>) {
    setBusy(true);
    await send(challenge);
    setBusy(false);
  }

  return (
    <section class="challenge" data-incoming={incoming} aria-label={title}>
      <Emblem id={rival.id} />
      <div>
        <h2>{title}</h2>
        <p class="hint">
          {rival.program && <ProgramTag />} {terms(challenge)}
        </p>
      </div>
      <div class="row">
        {incoming && (
          <button type="button" class="primary" disabled={busy} onClick={() => answer(accept)}>
            {say("company.accept")}
          </button>
        )}
        <button type="button" disabled={busy} onClick={() => answer(turnDown)}>
          {incoming ? say("company.decline") : say("company.takeBack")}
        </button>
        <span class="hint" role="timer" aria-live="off">
          {say("company.secondsLeft", { seconds })}
        </span>
      </div>
      <div class="fuse" style={{ scale: `${seconds / OPEN_SECONDS} 1` }} />
    </section>
  );
}
