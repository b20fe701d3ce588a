/**
 * Makes a double click on a button one action, whatever has come under the pointer by its second half. Buttons
 * that are meant to be pressed again and again stand within `data-repeats`.
 */
export function takeDoubleClicksOnce(): void {
  const onClick = (event: MouseEvent) => {
    const pressed = event.detail === 2 && (event.target as Element).closest("button, a[href]");
    if (!pressed || pressed.closest("[data-repeats]")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", onClick, true);
}
