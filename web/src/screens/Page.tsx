import type { ComponentChildren } from "preact";
import { LanguagePicker } from "../lang/LanguagePicker";
import { say } from "../lang/say";
import { Logo } from "../ui/Logo";
import { Nav } from "./Nav";
import { follow, useTitle } from "./router";

/** The frame of a page that is outside any room. */
export function Page({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <div class="page">
      <header>
        <a href="./" aria-label={say("common.home")} onClick={follow}>
          <Logo />
        </a>
        <Nav />
        <LanguagePicker />
      </header>
      <main class="stack">{children}</main>
    </div>
  );
}

/** Stands where an answer will be: says that it is coming, or why it is not. */
export function Pending({ error }: { error?: Error }) {
  return (
    <p class="vacancy" role={error ? "alert" : "status"}>
      {error?.message ?? say("common.loading")}
    </p>
  );
}
