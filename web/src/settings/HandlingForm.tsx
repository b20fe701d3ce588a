import { say } from "../lang/say";
import { prefs, setPrefs } from "../prefs/prefs";
import { FIELDS } from "../prefs/schema";
import { Choice } from "../ui/Choice";
import { Duration } from "./Duration";
import { Slider } from "./Slider";
import { Switch } from "./Switch";

export function HandlingForm() {
  const { softDrop } = prefs.value;
  const { min, max } = FIELDS.softDrop;
  return (
    <>
      <Duration name="das" label={say("settings.das")} hint={say("settings.waitBeforeHeldDirection")} />
      <Duration name="arr" label={say("settings.arr")} hint={say("settings.timeBetweenRepeats0")} />
      <Slider
        label={say("common.softDrop")}
        hint={say("settings.howMuchFasterThan")}
        min={min}
        max={max + 1}
        value={softDrop === "instant" ? max + 1 : softDrop}
        text={softDrop === "instant" ? say("common.instant") : `${softDrop}×`}
        onInput={(value) => setPrefs({ softDrop: value > max ? "instant" : value })}
      />
      <Duration name="dasCut" label={say("settings.dasCut")} hint={say("settings.pauseOfRepeatAfter")} />
      <Switch
        name="dasCancel"
        label={say("settings.dasCancel")}
        hint={say("settings.changeOfDirectionDrops")}
      />
      <Switch name="safeLock" label={say("settings.safeLock")} hint={say("settings.noHardDropJust")} />
      <div class="field">
        <Early name="earlyTurn" label={say("settings.earlyTurn")} />
        <Early name="earlyHold" label={say("settings.earlyHold")} />
        <p class="hint">{say("settings.tapPressBeforePiece")}</p>
      </div>
    </>
  );
}

function Early({ name, label }: { name: "earlyTurn" | "earlyHold"; label: string }) {
  return (
    <div class="pref-heading">
      {label}
      <Choice
        label={label}
        options={[
          ["off", say("settings.off")],
          ["tap", say("settings.tap")],
          ["hold", say("settings.hold")],
        ]}
        value={prefs.value[name]}
        onChange={(mode) => setPrefs({ [name]: mode })}
      />
    </div>
  );
}
