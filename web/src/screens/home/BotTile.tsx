import { say } from "../../lang/say";
import { Choice } from "../../ui/Choice";
import { remembered } from "../remembered";
import { playBot } from "./launch";
import { Tile } from "./Tile";

const LEVELS = [1, 2, 3, 4, 5].map((n) => [n, String(n)] as const);

const ART = `
  ...Z...
  ...G...
  GGGGGGG
  GAAGAAG
  GAAGAAG
  GGGGGGG
  G#.#.#G
  GGGGGGG`;

const level = remembered("bot-level", 1, (n) => LEVELS.some(([option]) => option === n));

export function BotTile() {
  return (
    <Tile
      kind="bot"
      art={ART}
      action={
        <button type="button" onClick={() => playBot(level.value)}>
          {say("home.playABot")}
        </button>
      }
      hint={say("home.opponentWhoIsAlways")}
    >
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
    </Tile>
  );
}
