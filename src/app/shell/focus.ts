const MOST_FRAMES = 120;

/** Moves the focus to what an action is about to show, which also scrolls it into sight. */
export function focusWhenShown(selector: string, frames = MOST_FRAMES): void {
  requestAnimationFrame(() => {
    const element = document.querySelector<HTMLElement>(selector);
    element?.focus();
    // Typing then replaces the value, as it does after Tab.
    if (element instanceof HTMLInputElement) element.select();
    if (!element && frames > 0) focusWhenShown(selector, frames - 1);
  });
}
