import type { Cause } from '../../../code/causes.ts';
import { applyEdits } from '../../../core/base/edits.ts';
import { uncertain, type Diagnostic, type Span } from '../../../core/base/finding.ts';
import { lineAround } from '../../../core/base/lines.ts';
import { WHY_WITHHELD, withoutLiterals } from '../../../core/base/withheld.ts';
import { quote } from '../../../core/base/words.ts';
import { keyOfText, textOf, type Key } from '../../../core/keys/key.ts';
import { GivenValues } from '../../../text/needs.ts';
import { Projection, type Stretch } from '../../../text/projection.ts';
import {
  shellConstants,
  spellValue,
  surroundingsOf,
  type Surrounding,
  type TemplateSyntax,
} from '../../../text/templates/contexts.ts';
import { tagsIn, type Tag } from '../../../text/templates/tags.ts';
import type { Substitution } from './placeholder-edits.ts';

/* A text with placeholders, filled with the user's values and with stand-ins for those that are missing. */

/** A part of SQL in code that the code leaves open. It is a placeholder that only `causes` can fill. */
export interface UnknownSpan extends Span {
  readonly name: string;
  readonly causes: readonly Cause[];
}

/** A placeholder that has no value. */
export interface UnfilledPlaceholder {
  readonly name: string;
  readonly causes: readonly Cause[];
  /** In the filled text. */
  readonly at: Span;
  readonly standIn: string;
  readonly surrounding: Surrounding;
  readonly isCondition: boolean;
  readonly isWithheld: boolean;
}

export interface Filled {
  readonly projection: Projection;
  readonly gaps: readonly UnfilledPlaceholder[];
  readonly doubts: readonly Diagnostic[];
  readonly substitutions: readonly Substitution[];
}

interface Placeholder extends Tag {
  readonly surrounding: Surrounding;
  readonly causes?: readonly Cause[];
}

/** A block of the template that the text is inside. */
interface Block {
  isOn: boolean;
  isSettled: boolean;
}

/** Eight digits are a number, a parallelism, hex and Base64 alike. */
const FIRST_STAND_IN = 73_100_000;
/** How many there are. A placeholder that is varied gets its own plus this. */
const STAND_INS = 100_000;
/** Where SQL wants a name, `ks` goes before the digits. */
export const STAND_IN = /(?:ks)?73[12]\d{5}/g;
export const NAME_STAND_IN_LEAD = 'ks73';
const BEFORE_NUMBER = /(?:[=<>+*/-]|\b(?:LIMIT|OFFSET|BETWEEN|BETWEEN\s+\S+\s+AND)|\bIN\s*\([^()]*)\s{0,80}$/i;
const AS_IT_READS = { spell: (text: string): string => text };

/** A whole command that a link has left out is skipped as any other is, and trying stand-ins for it would cost two readings. */
function isWithheldCommand(text: string, { isWithheld, from, to }: Tag): boolean {
  if (!isWithheld || (text[to] ?? '\n') !== '\n') return false;
  const line = lineAround(text, from);
  return text[line.from - 2] !== '\\' && line.text.trimStart().length === to - from;
}

export class Template {
  readonly placeholders: readonly Placeholder[];
  private readonly text: string;
  private readonly syntax: TemplateSyntax;
  private readonly given: GivenValues;
  private readonly constants: ReadonlyMap<string, Key>;
  private readonly numbers = new Map<string, number>();

  constructor(text: string, syntax: TemplateSyntax, given: GivenValues, holes: readonly UnknownSpan[] = []) {
    const masked = applyEdits(
      text,
      holes.map(({ from, to }) => ({ from, to, insert: ' '.repeat(to - from) })),
    );
    const tags = [...tagsIn(masked, syntax === 'bash'), ...holes.map((hole): Tag => ({ ...hole, kind: 'value' }))]
      .sort((a, b) => a.from - b.from)
      .filter((tag, at, all) => tag.from >= (all[at - 1]?.to ?? 0));
    const surroundings = surroundingsOf(text, tags, syntax);
    this.placeholders = tags
      .flatMap((tag, at) =>
        syntax === 'bash' && surroundings[at] === '' && isWithheldCommand(text, tag)
          ? []
          : { ...tag, surrounding: surroundings[at]! },
      )
      .filter(
        ({ kind, surrounding, isBare }) =>
          (kind !== 'value' || surrounding !== '#') && !(isBare && surrounding.endsWith("'")),
      );
    this.text = text;
    this.syntax = syntax;
    this.given = given;
    this.constants = syntax === 'bash' ? shellConstants(text) : new Map();
  }

  /** A missing value gets a stand-in, and a missing condition holds. Those that are `varied` go another way. */
  fill(varied: ReadonlySet<string> = new Set()): Filled {
    const stretches: Stretch[] = [];
    const gaps: UnfilledPlaceholder[] = [];
    const doubts: Diagnostic[] = [];
    const substitutions: Substitution[] = [];
    const blocks: Block[] = [];
    let copied = 0;
    let length = 0;
    const add = (stretch: Stretch): void => {
      stretches.push(stretch);
      length += stretch.text.length;
    };
    const copyUpTo = (to: number): void => {
      if (blocks.every(({ isOn }) => isOn))
        add({ text: this.text.slice(copied, to), written: { from: copied, to }, literal: AS_IT_READS });
    };
    const miss = ({ name, surrounding, kind }: Placeholder, causes: readonly Cause[], standIn: string): void =>
      void gaps.push({
        name,
        causes,
        standIn,
        surrounding,
        isCondition: kind !== 'value',
        isWithheld: causes.every((cause) => 'why' in cause && cause.why === WHY_WITHHELD),
        at: { from: length, to: length + standIn.length },
      });
    const holds = (tag: Placeholder): boolean => {
      const taken = this.take(tag);
      if (typeof taken === 'string') return !/^(?:false|0|)$/i.test(taken) !== tag.isNegated;
      miss(tag, taken, '');
      return !varied.has(tag.name) !== tag.isNegated;
    };
    for (const tag of this.placeholders) {
      copyUpTo(tag.from);
      copied = tag.to;
      const isSeen = blocks.every(({ isOn }) => isOn);
      followBlocks(blocks, tag.kind, () => holds(tag));
      if (isSeen && (tag.kind === 'opens' || tag.kind === 'other')) doubts.push(notFollowed(this.text, tag));
      if (!isSeen || tag.kind !== 'value') continue;
      const wrap = tag.wrap ?? '';
      const taken = this.take(tag);
      const spelt = typeof taken === 'string' ? spellValue(taken, this.syntax, tag.wrap ?? tag.surrounding) : null;
      const standIn = spelt === null ? this.standInFor(tag, varied.has(tag.name)) : '';
      if (spelt === null) {
        const problem = 'Only text can stand here, and these bytes are not UTF-8.';
        miss(tag, typeof taken === 'string' ? [{ name: tag.name, span: tag, problem }] : taken, standIn);
      }
      const [text, written] = [wrap + (spelt ?? standIn) + wrap, { from: tag.from, to: tag.to }];
      // What code leaves open in its SQL has no placeholder that could be written again.
      add(tag.causes ? { text, written } : { text, written, literal: AS_IT_READS, isIndivisible: true });
      const bare = typeof taken === 'string' && !wrap ? [textOf(taken) ?? ''] : [];
      if (!tag.causes) substitutions.push({ ...written, spellings: [text, ...bare], next: this.text.charAt(tag.to) });
    }
    copyUpTo(this.text.length);
    return { projection: new Projection(this.text, stretches), gaps, doubts, substitutions };
  }

  private take({ name, from, to, causes, isWithheld, whenEmpty = '' }: Placeholder): Key | readonly Cause[] {
    if (causes) return causes;
    const need = { name, span: { from, to }, why: isWithheld && WHY_WITHHELD };
    const taken = this.constants.get(name) ?? this.given.take(need);
    if (typeof taken !== 'string' && !('bytes' in taken)) return [taken];
    const value = typeof taken === 'string' ? taken : taken.bytes;
    if (value !== '') return value;
    return whenEmpty === null
      ? [{ ...need, problem: `It is empty, and its default is missing. ${WHY_WITHHELD}` }]
      : keyOfText(whenEmpty);
  }

  private standInFor({ name, from, surrounding, wrap }: Placeholder, isVaried: boolean): string {
    if (!this.numbers.has(name)) this.numbers.set(name, this.numbers.size % STAND_INS);
    const digits = String(FIRST_STAND_IN + this.numbers.get(name)! + (isVaried ? STAND_INS : 0));
    const isName =
      this.syntax === 'sql' &&
      !wrap &&
      surrounding !== "'" &&
      !BEFORE_NUMBER.test(this.text.slice(Math.max(0, from - 200), from));
    return isName ? `ks${digits}` : digits;
  }
}

function followBlocks(blocks: Block[], kind: Tag['kind'], holds: () => boolean): void {
  if (kind === 'end') blocks.pop();
  if (kind === 'if' || kind === 'opens') blocks.push({ isOn: false, isSettled: !blocks.every(({ isOn }) => isOn) });
  const block = blocks.at(-1);
  if (!block || !['if', 'opens', 'elif', 'else'].includes(kind)) return;
  block.isOn = !block.isSettled && (kind === 'else' || kind === 'opens' || holds());
  block.isSettled ||= block.isOn;
}

function notFollowed(text: string, { from, to }: Span): Diagnostic {
  return uncertain(
    `Keyspan does not follow ${quote(withoutLiterals(text.slice(from, to)))}`,
    'The text around it is read once, as it stands.',
    'paste what the template gives',
    { from, to },
  );
}
