import { say } from "../../lang/say";
import { Choice } from "../../ui/Choice";
import { Icon } from "../../ui/Icon";
import { Mosaic } from "../../ui/Mosaic";
import { remembered } from "../remembered";
import { playBot } from "./launch";

const LEVELS = [1, 2, 3, 4, 5].map((n) => [n, String(n)] as const);

const ART = `
  ...TTT........Z...
  ....T.........G...
  ...........GGGGGGG
  ...........GAAGAAG
  L.......I..GAAGAAG
  L.Sttt..I..GGGGGGG
  LLSStOO.I..G#.#.#G
  JJJS.OO.I..GGGGGGG`;

const level = remembered("bot-level", 1, (n) => LEVELS.some(([option]) => option === n));

export function BotCard() {
  return (
    <section class="card featured">
      <div class="art">
        <Mosaic cells={ART} />
      </div>
      <h2>{say("home.duelNow")}</h2>
      <p class="hint">{say("home.opponentWhoIsAlways")}</p>
      <div class="field inline">
        <span class="eyebrow">{say("home.level")}</span>
        <Choice
          label={say("common.botLevel")}
          options={LEVELS}
          value={level.value}
          onChange={(n) => {
            level.value = n;
          }}
        />
      </div>
      <button type="button" class="primary large" onClick={() => playBot(level.value)}>
        <Icon name="play" />
        {say("home.playABot")}
      </button>
    </section>
  );
}
