import { useEffect, useState } from "preact/hooks";
import { say } from "../lang/say";
import { resolveSettings } from "../net/api";
import { Page, Pending } from "../screens/Page";
import { follow } from "../screens/router";
import { Icon } from "../ui/Icon";
import { useAnswer } from "../ui/useAnswer";
import { conditions, preset } from "./choices";
import { formatLink, settingsIn, sketchIn } from "./link";
import { PracticeRoom } from "./PracticeRoom";
import { positionOf } from "./position";
import { Sandbox } from "./sandbox";

async function open(fragment: string): Promise<Sandbox> {
  const link = new URLSearchParams(fragment);
  const { settings, tables } = await resolveSettings(fragment ? settingsIn(link) : { preset: preset.peek() });
  return new Sandbox([positionOf(settings, tables, sketchIn(link, settings))], conditions.peek());
}

/** Safari refuses a page that changes its address more often than this. */
const KEEP_MS = 400;

/** Keeps the position in the address, so that a reload or Back finds it again. */
function Keeper({ sandbox }: { sandbox: Sandbox }) {
  const position = sandbox.position.value;
  const name = position.settings.preset;
  const rules = useAnswer(() => resolveSettings({ preset: name }), [name]).value?.settings;
  const [first] = useState(position);
  useEffect(() => {
    if (!rules || position === first) return;
    const keep = () => history.replaceState(history.state, "", `practice#${formatLink(position, rules)}`);
    const timer = setTimeout(keep, KEEP_MS);
    return () => clearTimeout(timer);
  }, [position, rules]);
  return null;
}

/** The practice room, empty or at the position in the address. */
export function PracticePage() {
  const [fragment] = useState(location.hash.slice(1));
  const { value, error } = useAnswer(() => open(fragment), [fragment]);
  if (!value) {
    return (
      <Page title={say("common.practice")}>
        <h1>{error && fragment ? say("practice.thisPositionCannotBeOpened") : say("common.practice")}</h1>
        <Pending error={error} />
        {error && (
          <a class="button primary way-on" href="practice">
            {say("practice.startFromEmptyBoard")}
          </a>
        )}
      </Page>
    );
  }
  const home = (
    <a class="button quiet square" href="./" aria-label={say("common.home")} onClick={follow}>
      <Icon name="back" />
    </a>
  );
  return (
    <>
      <PracticeRoom sandbox={value} back={home} />
      <Keeper sandbox={value} />
    </>
  );
}
