import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  won?: boolean;
  children: ComponentChildren;
}

/**
 * A panel over the boards. Its heading takes the focus: that reads it out, and leaves no button for a late
 * hard drop to press.
 */
export function Overlay({ title, won, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("input")) heading.current?.focus();
  }, []);

  return (
    <div class="overlay">
      <section class={won ? "panel stack won" : "panel stack"}>
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {children}
      </section>
    </div>
  );
}
