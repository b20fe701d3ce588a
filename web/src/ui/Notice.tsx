import type { ComponentChildren } from "preact";
import { Logo } from "./Logo";
import "./notice.css";

/** A whole page that says one thing, and what to do next. */
export function Notice({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="notice">
      <Logo />
      <div class="panel stack" aria-live="polite">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
