import { say } from "../lang/say";
import { Strength } from "./Strength";

export function SoundForm() {
  return (
    <>
      <Strength name="volume" label={say("settings.volume")} hint={say("settings.volumeHint")} />
      <Strength name="moveVolume" label={say("settings.moveVolume")} />
      <Strength name="clearVolume" label={say("settings.clearVolume")} />
      <Strength
        name="alertVolume"
        label={say("settings.alertVolume")}
        hint={say("settings.alertVolumeHint")}
      />
    </>
  );
}
