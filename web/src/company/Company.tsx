import { useEffect } from "preact/hooks";
import { say } from "../lang/say";
import type { Activity } from "../net/wire";
import { identityChanges } from "../screens/identity";
import { playerName } from "../screens/name";
import { urgentTitle } from "../screens/router";
import { ChallengeCard } from "./ChallengeCard";
import { followChallenges, leaveChallenges, openChallenges } from "./challenges";
import { attend } from "./presence";
import { useSettled } from "./useSettled";

/** Keeps the player in the list of who is here, and shows their challenges, for as long as it is mounted. */
export function Company({ doing }: { doing: Activity }) {
  const name = useSettled(playerName.value);
  useEffect(() => attend(doing), [doing, name, identityChanges.value]);
  useEffect(() => leaveChallenges, []);

  const open = openChallenges.value;
  const waiting = open.length > 0;
  useEffect(() => (waiting ? followChallenges() : undefined), [waiting]);

  const challenger = open.find(({ incoming }) => incoming)?.rival.name;
  const summons = challenger && say("company.challengesYou", { name: challenger });
  useEffect(() => {
    if (!summons) return;
    urgentTitle.value = `▶ ${summons}`;
    return () => {
      urgentTitle.value = "";
    };
  }, [summons]);

  return (
    <div class="challenges" aria-live="assertive">
      {open.map((challenge) => (
        <ChallengeCard key={challenge.id} challenge={challenge} />
      ))}
    </div>
  );
}
