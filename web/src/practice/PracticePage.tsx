import { resolveSettings } from "../net/api";
import { Page, Pending } from "../screens/Page";
import { follow } from "../screens/router";
import { Icon } from "../ui/Icon";
import { useAnswer } from "../ui/useAnswer";
import { conditions, preset } from "./choices";
import { settingsIn, sketchIn } from "./link";
import { PracticeRoom } from "./PracticeRoom";
import { positionOf } from "./position";
import { Sandbox } from "./sandbox";

async function open(fragment: string): Promise<Sandbox> {
  const link = new URLSearchParams(fragment);
  const { settings, tables } = await resolveSettings(fragment ? settingsIn(link) : { preset: preset.peek() });
  return new Sandbox([positionOf(settings, tables, sketchIn(link, settings))], conditions.peek());
}

/** The practice room, empty or at the position in the address. */
export function PracticePage() {
  const fragment = location.hash.slice(1);
  const { value, error } = useAnswer(() => open(fragment), [fragment]);
  if (!value) {
    return (
      <Page title="Practice">
        <h1>{error && fragment ? "This position cannot be opened" : "Practice"}</h1>
        <Pending error={error} />
        {error && <a href="practice">Start from an empty board</a>}
      </Page>
    );
  }
  const home = (
    <a class="button quiet square" href="./" aria-label="Home" onClick={follow}>
      <Icon name="back" />
    </a>
  );
  return <PracticeRoom sandbox={value} back={home} />;
}
