/** Runs in the page: lists the texts that are cut off, or lie over one another. What can be scrolled to is not cut. */
export function misfits(): string[] {
  const SLACK = 1.5;
  const faults = new Set<string>();
  const root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  /** A media query can leave text to screen readers, as .sr-only does. */
  const spokenOnly = (element: Element | null) =>
    !!element && (getComputedStyle(element).clipPath === "inset(50%)" || spokenOnly(element.parentElement));
  const shows = (element: Element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !spokenOnly(element) &&
    !element.closest(".sr-only, select, noscript");
  const tell = (element: Element, text: string) =>
    `"${text.trim().slice(0, 40)}" in ${element.localName}.${element.className}`;

  /** The part of a line that is in sight, and whether the rest is out of reach. */
  function sight(element: Element, line: DOMRect) {
    // A line's box is taller than its letters.
    const box = {
      left: line.left,
      right: line.right,
      top: line.top + line.height / 5,
      bottom: line.bottom - line.height / 5,
    };
    const axes = [
      { from: "left", to: "right", overflow: "overflowX", scrolls: false },
      { from: "top", to: "bottom", overflow: "overflowY", scrolls: false },
    ];
    let cut = false;
    let fixed = false;
    for (let around = element; around && around !== document.body && !fixed; around = around.parentElement) {
      const style = getComputedStyle(around);
      const frame = around.getBoundingClientRect();
      for (const axis of axes) {
        const overflow = style[axis.overflow];
        if (overflow === "visible" && !around.matches("button, .button, .tag, .choice label")) continue;
        axis.scrolls ||= overflow === "auto" || overflow === "scroll";
        cut ||=
          !axis.scrolls &&
          (box[axis.from] < frame[axis.from] - SLACK || box[axis.to] > frame[axis.to] + SLACK);
        box[axis.from] = Math.max(box[axis.from], frame[axis.from]);
        box[axis.to] = Math.min(box[axis.to], frame[axis.to]);
      }
      fixed = style.position === "fixed";
    }
    const page = document.documentElement.getBoundingClientRect();
    const [top, bottom] = fixed
      ? [0, innerHeight]
      : [page.top, page.top + document.documentElement.scrollHeight];
    cut ||=
      !axes[0].scrolls && (box.left < -SLACK || box.right > document.documentElement.clientWidth + SLACK);
    cut ||= !axes[1].scrolls && (box.top < top - SLACK || box.bottom > bottom + SLACK);
    return { box, cut };
  }

  const everything = new CSSStyleSheet();
  everything.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(everything);
  const opaque = (element: Element) => {
    const alpha = /rgba\(.*, ([\d.]+)\)|\/ ([\d.]+)\)/.exec(getComputedStyle(element).backgroundColor);
    return !alpha || Number(alpha[1] ?? alpha[2]) > 0.9;
  };
  /** Whether something solid lies over an element's text at a point. */
  function covered(element: Element, x: number, y: number) {
    const stack = document.elementsFromPoint(x, y);
    const own = stack.findIndex((other) => other.contains(element));
    return stack.slice(0, Math.max(own, 0)).some((other) => !element.contains(other) && opaque(other));
  }

  const lines = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const element = node.parentElement;
    if (!node.nodeValue.trim() || !shows(element)) continue;
    const range = new Range();
    range.setStart(node, 0);
    range.setEnd(node, node.nodeValue.trimEnd().length);
    for (const line of range.getClientRects()) {
      const { box, cut } = sight(element, line);
      const name = tell(element, node.nodeValue);
      if (cut && line.width > 0) faults.add(`clipped: ${name}`);
      lines.push({ ...box, node, element, name });
    }
  }
  for (const [i, a] of lines.entries()) {
    for (const b of lines.slice(i + 1)) {
      const [left, right] = [Math.max(a.left, b.left), Math.min(a.right, b.right)];
      const [top, bottom] = [Math.max(a.top, b.top), Math.min(a.bottom, b.bottom)];
      if (a.node === b.node || right - left <= SLACK || bottom - top <= SLACK) continue;
      const hidden = [a, b].some(({ element }) => covered(element, (left + right) / 2, (top + bottom) / 2));
      if (!hidden) faults.add(`overlapping: ${a.name} and ${b.name}`);
    }
  }
  document.adoptedStyleSheets.pop();

  const ruler = document.createElement("canvas").getContext("2d");
  for (const field of root.querySelectorAll("select, input[placeholder]")) {
    const style = getComputedStyle(field);
    const list = field.localName === "select";
    if (!field.checkVisibility({ opacityProperty: true }) || (style.appearance === "none" && list)) continue;
    if (!list && getComputedStyle(field, "::placeholder").color === "rgba(0, 0, 0, 0)") continue;
    const text = (list ? field.selectedOptions[0]?.text : !field.value && field.placeholder) || "";
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const room = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    if (ruler.measureText(text).width > room + SLACK) faults.add(`clipped: ${tell(field, text)}`);
  }
  for (const text of globalThis.painted)
    if (text.includes("…")) faults.add(`clipped: "${text}" on the canvas`);
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth)
    faults.add("the page scrolls sideways");
  return [...faults];
}
