import { useEffect } from "preact/hooks";
import { Outlines } from "../coach/Outlines";
import { LETTERS } from "../engine/state";
import { say } from "../lang/say";
import { resolveSettings } from "../net/api";
import { MAX_HANDICAP, type SpelledPiece } from "../net/wire";
import { Stage } from "../play/Stage";
import { playerName } from "../screens/name";
import { graduate } from "../screens/newcomer";
import { Page, Pending } from "../screens/Page";
import { follow, useTitle } from "../screens/router";
import { SettingsButton } from "../screens/SettingsButton";
import { play } from "../sound/play";
import { Icon } from "../ui/Icon";
import { Refusal } from "../ui/Refusal";
import { useAnswer } from "../ui/useAnswer";
import { useSubmit } from "../ui/useSubmit";
import { playGentleDuel } from "./duel";
import { CONTROLS, How, useDevice } from "./How";
import { Lesson } from "./lesson";
import { STEPS } from "./steps";
import "../ui/studio.css";
import "./lesson.css";

function Finish() {
  const { submit, busy, refusal } = useSubmit(playGentleDuel);
  useEffect(graduate, []);
  return (
    <form class="lesson-end" onSubmit={submit}>
      <h2>{say("lesson.ready")}</h2>
      <p>{say("lesson.howToWin")}</p>
      <p class="dim">{say("lesson.gentle", { times: MAX_HANDICAP / 100 })}</p>
      <Refusal text={refusal} />
      <button type="submit" class="primary large" disabled={busy} ref={(button) => button?.focus()}>
        <Icon name="play" />
        {say("lesson.startDuel")}
      </button>
      <a class="button quiet" href="./" onClick={follow}>
        {say("lesson.notNow")}
      </a>
    </form>
  );
}

function Class({ lesson }: { lesson: Lesson }) {
  const { step } = lesson;
  const [at, verdict, round] = [lesson.at.value, lesson.verdict.value, lesson.round.value];
  const device = useDevice();
  useTitle(say("lesson.title"));
  useEffect(() => {
    if (at > 0) play(step ? "join" : "win");
  }, [at]);

  const target = step?.target && ({ ...step.target, kind: LETTERS[step.target.kind] } as SpelledPiece);
  const marks = (seat: number) =>
    seat === 0 &&
    step &&
    !verdict && (
      <>
        <Outlines size={round.rules} better={target} />
        {device === "gestures" && step.skills.length === 1 && (
          <span class="finger" data-skill={step.skills[0]} />
        )}
      </>
    );
  const taught = step?.skills.flatMap((skill) => CONTROLS[skill]).join(" ");
  return (
    <div
      class="studio lesson"
      data-step={step?.name ?? "over"}
      data-verdict={verdict}
      data-teach={taught}
      aria-busy={lesson.busy.value}
    >
      <header>
        <h1 class="sr-only">{say("lesson.title")}</h1>
        <ol
          class="lesson-progress grow"
          aria-label={say("lesson.progress", { done: at, count: STEPS.length })}
        >
          {STEPS.map(({ name }, i) => (
            <li key={name} class={i < at ? "done" : undefined} aria-current={i === at ? "step" : undefined} />
          ))}
        </ol>
        <SettingsButton />
        {step && (
          <a class="button quiet" href="./" onClickCapture={graduate} onClick={follow}>
            {say("lesson.skip")}
          </a>
        )}
      </header>
      <main>
        {step ? (
          <>
            <section key={step.name} class="lesson-card" aria-live="polite">
              <h2>{verdict ? say(`lesson.verdict.${verdict}`) : say(`lesson.heading.${step.name}`)}</h2>
              <p>{say(`lesson.task.${step.name}`)}</p>
              <ul>
                {step.skills.map((skill) => (
                  <How key={skill} skill={skill} device={device} />
                ))}
              </ul>
            </section>
            <div class="lesson-stage">
              <Stage round={round} playable marks={marks} />
            </div>
          </>
        ) : (
          <Finish />
        )}
      </main>
    </div>
  );
}

/** A first lesson, which is played and not read. */
export function LessonPage() {
  const { value, error } = useAnswer(async () => {
    const { settings, tables } = await resolveSettings({ preset: "versus" });
    return new Lesson({ rules: settings, tables }, [playerName.peek(), say("common.botName.1")]);
  }, []);
  if (value) return <Class lesson={value} />;
  return (
    <Page title={say("lesson.title")}>
      <h1>{say("lesson.title")}</h1>
      <Pending error={error} />
    </Page>
  );
}
