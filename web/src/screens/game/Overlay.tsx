import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useTapGuard } from "./useTapGuard";

/** A heading over the boards takes the focus: that reads it out, and leaves no button for a late hard drop to press. */
export function useHeadingFocus() {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("input")) heading.current?.focus();
  }, []);
  return heading;
}

/** A panel over the boards. */
export function Overlay({ title, children }: { title: string; children: ComponentChildren }) {
  const heading = useHeadingFocus();
  const guarded = useTapGuard();
  return (
    <div class="overlay" data-guarded={guarded}>
      <section class="panel stack">
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {children}
      </section>
    </div>
  );
}
