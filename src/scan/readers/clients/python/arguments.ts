import { argumentOf } from '../../../../code/library/pure.ts';
import type { Call, Machine, Placed } from '../../../../code/run/model.ts';
import { spanOf } from '../../../../code/syntax/nodes.ts';
import { uncertain, type Edit } from '../../../../core/base/finding.ts';
import { capitalise, list, quote } from '../../../../core/base/words.ts';
import { isIncluded, SIDES, type RowRange, type Side } from '../../../../core/ranges/range.ts';
import { addingAfter, inserting, settingItems } from '../../../../text/list-edits.ts';
import { flagEdits } from '../editing/bounds.ts';
import { orPlain, PYTHON_LIST } from '../editing/elements.ts';
import { ScanBuilder, type CodeRange } from '../scan-builder.ts';
import { pythonBytes } from '../write.ts';

/** A call's arguments by name. `parameters` are in order, and one that they lack is a doubt. */
export function argumentsBy<Name extends string>(
  keys: ScanBuilder,
  call: Call,
  parameters: readonly Name[],
): Partial<Record<Name, Placed>> {
  const unknown = [...call.named].find(([name]) => !parameters.includes(name as Name));
  if (unknown) {
    const detail = `It takes ${list(parameters, parameters.length)}, and Python raises a TypeError for any other.`;
    keys.doubt(
      uncertain(
        `${quote(call.name)} has no argument ${quote(unknown[0])} that Keyspan knows`,
        detail,
        'check its spelling',
        spanOf(unknown[1]),
      ),
    );
  }
  if (call.unseen) keys.markOutside(call.unseen);
  return Object.fromEntries(parameters.map((name, at) => [name, argumentOf(call, at, name)])) as Partial<
    Record<Name, Placed>
  >;
}

/** Changes a keyword's flag, or adds it after the last argument. */
export function keywordFlag(
  { machine, args, named }: Call,
  flag: Placed | undefined,
  name: string,
): (wanted: boolean) => Edit[] | null {
  const last = Math.max(...[...args, ...named.values()].map(({ to }) => to));
  const canAdd = /^\s*(?:,\s*)?\)/.test(machine.text.slice(last, last + 200));
  return (wanted) =>
    flagEdits(machine, flag, wanted, canAdd ? (word) => inserting(last, `, ${name}=${word}`) : undefined);
}

export function addingKeyword({ machine, args, named, to }: Call, keyword: string): Edit[] {
  const last = [...named.values()].map((each) => withKeyword(machine, each)!).at(-1) ?? args.at(-1);
  return last ? addingAfter(machine.text, last, [keyword], PYTHON_LIST) : [inserting(to - 1, keyword)];
}

/** With its name, which is what a finding quotes. */
export function withKeyword({ text }: Machine, argument: Placed | undefined): Placed | undefined {
  const keyword = argument && /\b\w+\s*=\s*$/.exec(text.slice(Math.max(0, argument.from - 40), argument.from))?.[0];
  return argument && keyword ? { ...argument, from: argument.from - keyword.length } : argument;
}

/** The names that a call has for the sides of its range. `flags` are those that it has. */
export interface SideNames {
  readonly start: string;
  readonly end: string;
  readonly flags?: Partial<Record<Side, string>>;
  /** An argument that says the range another way, and must go. */
  readonly rival?: string;
}

/** For a call whose arguments give `old`. Only those that differ are changed, added or taken out. */
export function restating(
  call: Call,
  given: Partial<Record<string, Placed>>,
  names: SideNames,
  old: RowRange,
): CodeRange['restate'] {
  const { machine } = call;
  return ({ range }, spell) => {
    const values = new Map<string, string | null>(names.rival === undefined ? [] : [[names.rival, null]]);
    for (const side of SIDES) {
      const flag = names.flags?.[side];
      const isUsual = isIncluded(range, side) === (side === 'start');
      if (flag === undefined && !isUsual) return null;
      if (range[side] !== old[side])
        values.set(names[side], range[side] === '' ? null : orPlain(spell, pythonBytes)(range[side]));
      const mayDiffer = range[side] === '' || isIncluded(range, side) !== isIncluded(old, side);
      if (flag !== undefined && mayDiffer)
        values.set(flag, isUsual ? null : capitalise(String(isIncluded(range, side))));
    }
    const nameOf = new Map(Object.entries(given).map(([name, argument]) => [argument, name]));
    const items = [
      ...call.args.map((argument) => ({ ...spanOf(argument), name: nameOf.get(argument) ?? '' })),
      ...[...call.named].map(([name, argument]) => ({ ...spanOf(withKeyword(machine, argument)!), name })),
    ];
    const written = [...values].map(([name, value]): [string, string | null] => {
      const isPositional = call.args.includes(given[name]!);
      return [name, isPositional ? (value ?? 'None') : value && `${name}=${value}`];
    });
    return settingItems(machine.text, items, new Map(written), PYTHON_LIST, call.to - 1);
  };
}
