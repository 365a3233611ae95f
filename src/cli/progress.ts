const EVERY_MS = 200;

/** One line on a terminal, for work that takes long enough to need it. */
export class ProgressLine {
  private shownAt = performance.now();
  private isShown = false;

  show(text: () => string): void {
    if (!process.stderr.isTTY || performance.now() - this.shownAt < EVERY_MS) return;
    this.shownAt = performance.now();
    this.isShown = true;
    process.stderr.write(`\r\x1b[K${text()}`);
  }

  clear(): void {
    if (this.isShown) process.stderr.write('\r\x1b[K');
    this.isShown = false;
  }
}
