import { say } from "../../lang/say";
import { Icon } from "../../ui/Icon";
import { playBot } from "./launch";

const LEVELS = [1, 2, 3, 4, 5] as const;

/** The bots, who keep a quiet server company. */
export function Residents() {
  return (
    <>
      <h3>{say("home.alwaysHere")}</h3>
      <ul class="roll residents" aria-label={say("home.bots")}>
        {LEVELS.map((level) => {
          const name = say(`common.botName.${level}`);
          return (
            <li key={level}>
              <span class="emblem" style={{ "--level": level }}>
                <Icon name="bot" />
              </span>
              <div class="grow">
                <p class="who">{name}</p>
                <p class="hint">{say(`home.botStrength.${level}`)}</p>
              </div>
              <button
                type="button"
                class="quiet"
                aria-label={say("home.playBotName", { name })}
                onClick={() => playBot(level)}
              >
                <Icon name="play" />
                {say("home.play")}
              </button>
            </li>
          );
        })}
      </ul>
    </>
  );
}
