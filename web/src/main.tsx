import "./ui/tokens.css";
import "./ui/base.css";
import "./ui/controls.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { workMenusByPad } from "./input/menus";
import { reducedMotion } from "./prefs/prefs";
import { App } from "./screens/App";

effect(() => {
  document.documentElement.classList.toggle("still", reducedMotion());
});

// A page that the browser kept frozen for its Back button has lost its socket and its place.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

workMenusByPad();
render(<App />, document.getElementById("app") as HTMLElement);
