const MOST_FRAMES = 120;

/** Moves the focus to what an action is about to show, which also scrolls it into sight. */
export function focusWhenShown(selector: string, frames = MOST_FRAMES): void {
  requestAnimationFrame(() => {
    const element = document.querySelector<HTMLElement>(selector);
    if (element) element.focus();
    else if (frames > 0) focusWhenShown(selector, frames - 1);
  });
}
