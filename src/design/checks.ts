import type { Diagnostic } from '../core/base/finding.ts';
import { count, number, quote } from '../core/base/words.ts';
import { formatKey, quoteKey } from '../core/keys/escaped.ts';
import { cutKey, whyMisfit } from '../layout/cut.ts';
import { fitFindings, fitOf } from '../layout/fit.ts';
import { spanOf, type KeysInput } from '../tables/keys/model.ts';
import { percent, type DesignFacts, type LayoutOutcome } from './facts.ts';
import { hotRow, hotSplit } from './heat-checks.ts';
import { FEWEST_KEYS } from './spread.ts';

const OF_TRIAL = 'With the other key: ';

export function presentChecks(facts: DesignFacts): Diagnostic[] {
  const { now, present, listed, request } = facts;
  if (!now) return [...present.diagnostics];
  const { misfits, keys, layout } = present.cut;
  const first = keys[misfits[0]!];
  return [
    ...present.diagnostics,
    ...layoutChecks(facts),
    ...hotSplit(now),
    ...unevenSplits(now, request.splitBy),
    ...(request.generator ? repeatsOf(now) : hotRow(now)),
    ...misfitKeys(listed.input, misfits, {
      title: `${number(misfits.length)} of ${count(keys.length, 'key')} ${misfits.length === 1 ? 'does' : 'do'} not fit the layout`,
      why: first === undefined ? '' : whyMisfit(layout, first, cutKey(layout, first)),
      consequence: 'They are counted in the splits, but match no query, and are left out when you try another key.',
    }),
    ...fewKeys(now, facts.splitting.count),
  ];
}

function layoutChecks({ present: { given, cut }, listed }: DesignFacts): Diagnostic[] {
  if (!given) return [];
  const fit = fitOf(given, [listed.sample]);
  if (cut.layout === given) return fitFindings(given, { ...fit, misfits: [] });
  const first = fit.misfits[0]!;
  const detail = `The first is ${quoteKey(first)}: ${whyMisfit(given, first, cutKey(given, first))}. This answer goes by the guess ${quote(cut.layout.text)} instead.`;
  return [{ code: 'misfit-keys', title: 'Most keys do not fit the layout', detail, proof: formatKey(first) }];
}

export function trialChecks(facts: DesignFacts): Diagnostic[] {
  const { trial, trying, listed, request } = facts;
  const { refused = [], whyRefused = '' } = trial?.rows ?? {};
  const own = [
    ...(trying ? [...collisions(facts), ...hotSplit(trying), ...unevenSplits(trying, request.splitBy)] : []),
    ...misfitKeys(listed.input, refused, {
      title: `${count(refused.length, 'key')} cannot be rebuilt`,
      why: whyRefused,
      consequence: 'They are left out of it.',
    }),
  ];
  const marked = own.map((each): Diagnostic => ({
    isOfTrial: true,
    ...each,
    title: OF_TRIAL + each.title.replace(/^[A-Z]/, (letter) => letter.toLowerCase()),
  }));
  return [...(trial?.diagnostics ?? []), ...marked];
}

const MADE_FOR: Readonly<Record<string, string>> = {
  HexStringSplit: 'lower-case hex digits',
  DecimalStringSplit: 'decimal digits',
  UniformSplit: 'random bytes',
};

function unevenSplits({ spread: { crowding, counts } }: LayoutOutcome, method: string): Diagnostic[] {
  if (!crowding) return [];
  const empty = counts.filter((own) => own === 0).length;
  const sentences = [
    empty > 0 && `${count(empty, 'split')} ${empty === 1 ? 'holds' : 'hold'} none.`,
    MADE_FOR[method] && `${method} is for keys that start with evenly spread ${MADE_FOR[method]}.`,
    'Balanced points share these keys equally.',
  ];
  const title = `${percent(crowding.share)} of the keys are in ${number(crowding.splits)} of ${count(counts.length, 'split')}`;
  return [{ code: 'uneven-splits', title, detail: sentences.filter(Boolean).join(' ') }];
}

const OVERWRITES = 'The later row overwrites the earlier.';

function collisionTitle(lost: number): string {
  return `${count(lost, 'row')} ${lost === 1 ? 'gets' : 'get'} the key of another`;
}

/** Each generated row is another row. */
function repeatsOf({ rows: { cut, ranked } }: LayoutOutcome): Diagnostic[] {
  const at = ranked.ranks.findIndex((rank, index) => ranked.firsts[rank] !== index);
  if (at < 0) return [];
  const lost = cut.keys.length - ranked.distinct;
  const detail = `Rows ${number(ranked.firsts[ranked.ranks[at]!]! + 1)} and ${number(at + 1)} are both ${quoteKey(cut.keys[at]!)}. ${OVERWRITES} Add a part that tells them apart.`;
  return [{ code: 'key-collision', title: collisionTitle(lost), detail }];
}

function collisions({ present, trial, listed }: DesignFacts): Diagnostic[] {
  const { indexes, ranked, keys } = trial!.rows!;
  const owners = new Int32Array(ranked.distinct).fill(-1);
  let lost = 0;
  let pair: readonly [number, number] | undefined;
  for (const index of present.ranked.firsts) {
    if (indexes[index]! < 0) continue;
    const rank = ranked.ranks[indexes[index]!]!;
    if (owners[rank]! < 0) owners[rank] = index;
    else {
      lost++;
      pair ??= [owners[rank]!, index];
    }
  }
  if (!pair) return [];
  const [one, other] = pair.map((index) => quoteKey(present.cut.keys[index]!));
  const detail = `${one} and ${other} both become ${quoteKey(keys[indexes[pair[1]]!]!)}. ${OVERWRITES}`;
  return [{ code: 'key-collision', title: collisionTitle(lost), detail, span: spanOf(listed.input, pair[1]) }];
}

function misfitKeys(
  input: KeysInput,
  misfits: readonly number[],
  words: { title: string; why: string; consequence: string },
): Diagnostic[] {
  const [first] = misfits;
  if (first === undefined) return [];
  const key = input.keys[first]!;
  return [
    {
      code: 'misfit-keys',
      title: words.title,
      detail: `The first is ${quoteKey(key)}: ${words.why}. ${words.consequence}`,
      span: spanOf(input, first),
      proof: formatKey(key),
      skipped: input.spans ? misfits.map((index) => spanOf(input, index)!) : undefined,
    },
  ];
}

function fewKeys({ rows: { ranked }, spread }: LayoutOutcome, wanted: number): Diagnostic[] {
  const keys = count(ranked.distinct, 'distinct key');
  const notes: Diagnostic[] = [];
  if (ranked.distinct < FEWEST_KEYS && !spread.writes)
    notes.push({
      code: 'few-keys',
      title: `Too few keys to judge: ${keys}`,
      detail: `Judging their spread needs ${FEWEST_KEYS} or more. Paste more, or generate them.`,
    });
  if (wanted > ranked.distinct) {
    const detail =
      spread.counts.length < wanted
        ? `There are only ${count(spread.counts.length, 'split')}, with one key each.`
        : 'Some must stay empty.';
    notes.push({ code: 'few-keys', title: `${count(wanted, 'split')} are more than the ${keys}`, detail });
  }
  return notes;
}
