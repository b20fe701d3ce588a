import type { ComponentChildren } from "preact";
import { Logo } from "./Logo";
import "./notice.css";

interface Props {
  title: string;
  corner?: ComponentChildren;
  children: ComponentChildren;
}

/** A whole page that says one thing, and what to do next. */
export function Notice({ title, corner, children }: Props) {
  return (
    <main class="notice">
      {corner}
      <Logo />
      <div class="panel stack" aria-live="polite">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
