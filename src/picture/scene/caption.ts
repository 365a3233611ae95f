import type { PlacedFinding } from '../../core/base/report.ts';
import type { Verdict } from '../../core/base/verdict.ts';
import { MARGIN } from './context.ts';
import { SIGN_SIZE, type Sign } from './legend.ts';
import { type FontName, Sheet, type Measure, type Scene } from './marks.ts';
import type { Ink } from './palette.ts';

const LINE = 20;
const MOST_LINES = 4;

/** What the page shows around the picture, for one that leaves it. */
export interface Caption {
  readonly verdict: Verdict;
  readonly legend: readonly Sign[];
  readonly scaleNote: string;
  readonly crumbs: readonly string[];
  readonly findings: readonly Pick<PlacedFinding, 'letter' | 'title'>[];
}

export function withCaption(
  scene: Scene,
  { verdict, legend, scaleNote, crumbs, findings }: Caption,
  measure: Measure,
): Scene {
  const sheet = new Sheet(measure);
  const room = scene.width - 2 * MARGIN;
  sheet.path(`M0 ${scene.height + 0.5}H${scene.width}`, { stroke: 'rule' });
  let [x, y] = [MARGIN, scene.height + 16];
  for (const { name, paths } of legend) {
    const width = SIGN_SIZE.width + 5 + measure(name, 'small');
    if (x + width > MARGIN + room) [x, y] = [MARGIN, y + LINE];
    for (const { d, ...paint } of paths) sheet.path(`M${x} ${y - SIGN_SIZE.height / 2}${d}`, paint);
    sheet.text(name, x + SIGN_SIZE.width + 5, y, 'small', 'muted');
    x += width + 14;
  }
  const write = (text: string, font: FontName, ink: Ink): void => {
    for (const line of wrapped(text, (each) => measure(each, font) <= room))
      sheet.text(sheet.fit(line, font, room), MARGIN, (y += LINE), font, ink);
  };
  write(scaleNote + (crumbs.length > 0 ? `. Byte prefix in view: ${crumbs.join(' › ')}` : ''), 'small', 'muted');
  write(verdict.headline, 'title', 'text');
  write(verdict.detail, 'small', 'muted');
  const letters = new Set(scene.hits.flatMap(({ target }) => (target.kind === 'badge' ? target.letter : [])));
  for (const { letter, title } of findings) if (letters.has(letter)) write(`${letter}: ${title}`, 'label', 'text');
  return { ...scene, height: y + 16, marks: [...scene.marks, ...sheet.marks] };
}

/** The last line takes whatever is left. */
function wrapped(text: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ').filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length === MOST_LINES || (lines.length > 0 && fits(longer))) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
