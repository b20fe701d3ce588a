import { isOther, presence } from "../../company/presence";
import { say } from "../../lang/say";
import { Icon } from "../../ui/Icon";
import { Mosaic } from "../../ui/Mosaic";
import { graduate } from "../newcomer";
import { follow } from "../router";
import "./hero.css";

const LESSON = `
  ....TTT...
  .....T....
  ..........
  ..........
  J.......OO
  JJJLtttSOO
  ZLLLZtSSLL
  ZZ.IIIIS.L`;

const DUEL = `
  .......I.....ZZ...
  .......I......ZZ..
  .......I.....zz...
  .......I..OO..zz.L
  OOJJJZZi..OOJJJLLL
  OOTSJLZi..GGGGG.GG
  JTTSSLZi..GGGGG.GG
  JJTOOLLi..GGGGG.GG`;

interface Props {
  to: string;
  title: string;
  pitch: string;
  action: string;
  art: string;
  news?: string | false;
}

/** The home page's first action. */
function Hero({ to, title, pitch, action, art, news }: Props) {
  return (
    <a class="hero-link" href={to} onClick={follow}>
      <div class="words">
        <h2>{title}</h2>
        <p class={news ? "live" : undefined}>{news || pitch}</p>
        <span class="button primary large">
          <Icon name="play" />
          {action}
        </span>
      </div>
      <div class="art">
        <Mosaic cells={art} />
      </div>
    </a>
  );
}

export function LessonHero() {
  return (
    <div class="home-hero">
      <Hero
        to="learn"
        title={say("home.learnToPlay")}
        pitch={say("home.lessonPitch")}
        action={say("home.start")}
        art={LESSON}
      />
      <button type="button" class="quiet small" onClick={graduate}>
        {say("home.iHavePlayed")}
      </button>
    </div>
  );
}

export function MatchHero() {
  const count = presence.value?.people.filter(isOther).filter(({ doing }) => doing === "searching").length;
  return (
    <div class="home-hero">
      <Hero
        to="quick"
        title={say("common.quickMatch")}
        pitch={say("home.ratedDuelWithSomebody")}
        action={say("home.findAnOpponent")}
        art={DUEL}
        news={!!count && say("home.othersSearching", { count })}
      />
    </div>
  );
}
