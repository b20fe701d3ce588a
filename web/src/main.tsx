import "./ui/tokens.css";
import "./ui/base.css";
import "./ui/controls.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { followAccount } from "./account/state";
import { takeDoubleClicksOnce } from "./input/clicks";
import { workMenusByPad } from "./input/menus";
import { loadLanguage, wantedLanguage } from "./lang/load";
import { say } from "./lang/say";
import { reducedMotion } from "./prefs/prefs";
import { recoverIdentity } from "./profile/own";
import { App } from "./screens/App";
import { ownToken, setOwnToken } from "./screens/identity";
import { playerName, randomName } from "./screens/name";
import { toast } from "./ui/Toasts";

const RECOVERY_WAIT_MS = 1500;
const WORDS_RETRY_MS = 2000;

effect(() => {
  document.documentElement.classList.toggle("still", reducedMotion());
});

// A page that the browser kept frozen for its Back button has lost its socket and its place.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

workMenusByPad();
takeDoubleClicksOnce();

function findIdentity(): Promise<unknown> | undefined {
  if (ownToken()) return void setOwnToken(ownToken()); // which renews its spare
  const impatience = new Promise((resolve) => setTimeout(resolve, RECOVERY_WAIT_MS));
  return Promise.race([recoverIdentity(), impatience]).catch(() => {});
}

/** Nothing can be shown without words, not even that they are missing. */
function firstWords(): Promise<void> {
  const pause = () => new Promise((resolve) => setTimeout(resolve, WORDS_RETRY_MS));
  return loadLanguage(wantedLanguage.peek()).catch(() => pause().then(firstWords));
}

function followLanguage(tag: string) {
  if (tag === document.documentElement.lang) return;
  loadLanguage(tag).catch(() => toast(say("common.languageCouldNotBeLoaded"), "error"));
}

// The words cost no round trip: a new visitor waits for an identity anyway, and an old one has them cached.
Promise.all([firstWords(), findIdentity()]).then(() => {
  playerName.value ||= randomName();
  followAccount();
  render(<App />, document.getElementById("app") as HTMLElement);
  wantedLanguage.subscribe(followLanguage);
});
