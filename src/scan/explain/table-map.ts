import { textAt } from '../../core/base/packed.ts';
import { answer, type Verdict } from '../../core/base/verdict.ts';
import { capitalise, count, list, quote, size } from '../../core/base/words.ts';
import { quoteKey, readableKey } from '../../core/keys/escaped.ts';
import { joinKeys, type Key, prefixEnd, sharedBytes, sliceKey } from '../../core/keys/key.ts';
import { prefixRange, type RowRange } from '../../core/ranges/range.ts';
import { cutKey } from '../../layout/cut.ts';
import { formatBytes } from '../../layout/encodings/encoding.ts';
import { endsItself, type Layout } from '../../layout/layout.ts';
import { inAllBuckets, saltIndex } from '../../layout/tell/buckets.ts';
import {
  amountLabel,
  prefixInTier,
  type Share,
  shareBetween,
  shareInWords,
  shareLabel,
  type TableMap,
} from '../../picture/shares.ts';
import { type ScanAnalysis, shownLayout } from '../analysis/analyse.ts';
import { FEW_SAMPLES, foldedMap, weighedKeys } from '../analysis/table-map.ts';

/* The table's map in words: which values of the leading part, or which prefixes, hold the data. */

interface MapBlock {
  /** Such as "globex". */
  readonly value: string;
  /** One for each bucket of a leading salt. */
  readonly ranges: readonly RowRange[];
  /** Without that salt. */
  readonly unsalted: RowRange;
  readonly share: Share;
  readonly shareLabel: string;
  readonly amountLabel: string;
}

export interface MapSummary {
  /** What its blocks are the values of. */
  readonly noun: string;
  /** The largest first. */
  readonly blocks: readonly MapBlock[];
  /** How many the keys show, of which `blocks` are some. */
  readonly total: number;
}

const MOST_BLOCKS = 12;
const KEYS_LOOKED_AT = 20_000;

interface Blocking {
  readonly noun: string;
  /** What a key shares with the others of its block. Undefined for a key of none. */
  valueOf(this: void, key: Key): Key | undefined;
  format(this: void, value: Key): string;
  /** Without a leading salt. */
  prefixOf(this: void, value: Key): Key;
  readonly map: TableMap;
}

/** A salt spreads each value over its buckets, so the part after it says more. */
function byParts(layout: Layout, map: TableMap): Blocking | undefined {
  const folded = foldedMap(map, layout);
  const at = folded ? 1 : 0;
  const part = layout.parts[at]!;
  if (!endsItself(part)) return undefined;
  return {
    map: folded ?? map,
    noun: part.name,
    valueOf: (key) => cutKey(layout, key).pieces[at],
    format: (value) => formatBytes(part.encoding, value) || "''",
    prefixOf: (value) => joinKeys(layout.lead, value, part.ending),
  };
}

function byPrefixes(map: TableMap): Blocking {
  const { levels } = map;
  return {
    map,
    noun: 'prefix',
    valueOf: (key) => (levels.depths.length > 0 ? prefixInTier(levels, key, 0) : undefined),
    format: readableKey,
    prefixOf: (value) => value,
  };
}

export function mapSummary(analysis: ScanAnalysis, map: TableMap): MapSummary {
  // Even where keys are text, their prefixes say nothing under a salt.
  const guessed = analysis.request.showsBytes ? undefined : analysis.guess()?.layout;
  const layout = shownLayout(analysis) ?? (guessed && saltIndex(guessed) === 0 ? guessed : undefined);
  const { noun, valueOf, format, prefixOf, map: asked } = (layout && byParts(layout, map)) ?? byPrefixes(map);
  const weights = new Map<Key, number>();
  for (const { key, weight } of weighedKeys(map, KEYS_LOOKED_AT)) {
    const value = valueOf(key);
    if (value !== undefined) weights.set(value, (weights.get(value) ?? 0) + weight);
  }
  const heaviest = [...weights].sort((a, b) => b[1] - a[1]).slice(0, 2 * MOST_BLOCKS);
  const blocks = heaviest.map(([value]): MapBlock => {
    const unsalted = prefixRange(prefixOf(value));
    const share = shareBetween(asked, unsalted.start, unsalted.end || null);
    return {
      value: format(value),
      ranges: asked.buckets ? inAllBuckets(layout!, unsalted) : [unsalted],
      unsalted,
      share,
      shareLabel: shareLabel(map, share),
      amountLabel: amountLabel(map, share),
    };
  });
  const middleOf = ({ share }: MapBlock): number => share.least + share.most;
  // Of many values, one with a single sample may be no larger than those with none.
  const known = blocks.filter(({ share }) => share.least > 0);
  const ranked = weights.size > MOST_BLOCKS && known.length > 0 ? known : blocks;
  return { noun, blocks: ranked.sort((a, b) => middleOf(b) - middleOf(a)).slice(0, MOST_BLOCKS), total: weights.size };
}

/** A block stands out when it surely holds this much, and twice what an even spread would give it. */
const LARGE_SHARE = 0.1;

export function mapVerdict(analysis: ScanAnalysis, map: TableMap): Verdict {
  const { noun, blocks, total } = mapSummary(analysis, map);
  const [first, second, third] = blocks;
  const known = map.before.length;
  const isFew = map.unit !== 'keys' && known < FEW_SAMPLES;
  const standsOut = first && !isFew && first.share.least >= Math.min(0.5, Math.max(LARGE_SHARE, 2 / total)) * map.total;
  const values = count(
    total,
    noun === 'prefix' ? noun : `value of ${noun}`,
    noun === 'prefix' ? 'prefixes' : `values of ${noun}`,
  );
  // "Text" is only what a guess calls a part.
  const isGuessedText = !analysis.layout && /^text\d?$/.test(noun);
  // A text is its own bytes, whatever the layout is.
  const isByGuess = !analysis.layout && !isFew && noun !== 'prefix' && !isGuessedText;
  const shared = standsOut || isFew || noun !== 'prefix' ? undefined : sharedPrefixOf(map);
  const spread = `${map.unit === 'keys' ? 'keys' : 'samples'} spread over ${values}`;
  const headlineOf = (): string => {
    if (standsOut)
      return `${isGuessedText ? '' : `${capitalise(noun)} `}${quote(first.value)} holds ${shareInWords(map, first.share)}`;
    if (shared)
      return `Prefix ${quoteKey(shared)} holds ${shareInWords(map, shareBetween(map, shared, prefixEnd(shared) || null))}`;
    return isFew || !first
      ? `${count(known, map.unit === 'keys' ? 'key' : 'sample')} cannot show where the data is`
      : `The ${spread}`;
  };
  const isEven = first !== undefined && !isFew && (first.share.least === 0 || first.share.most < map.total / 100);
  const most = Math.max(...blocks.map(({ share }) => share.most)) / map.total;
  const next = (standsOut ? [second, third] : isEven ? [] : [first]).filter((block) => block !== undefined);
  const shares = next.map(({ value, shareLabel: label }) => `${quote(value)} with ${label}`);
  const source = {
    bytes: `Estimated from ${count(known, 'sample')}${analysis.tableBytes === null ? '' : ` of a ${size(analysis.tableBytes)} table`}.`,
    samples: `Estimated from ${count(known, 'sample')} without usable offsets, as if they were evenly spaced.`,
    keys: `Counted in the ${count(known / analysis.listed.input.keysPerEntry, 'key')} of the list${analysis.fetchedKeys === 'some' ? ', which are only a part of the table' : ''}.`,
  }[map.unit];
  const detail = [
    shared && `Within it, the ${spread}.`,
    isEven &&
      (most < LARGE_SHARE
        ? `None holds more than ${Math.ceil(100 * most)}%.`
        : 'The samples are too few to tell which is the largest.'),
    shares.length > 0 && !isFew && `${standsOut ? 'Then' : 'The largest is'} ${list(shares)}.`,
    source,
    isByGuess && 'That goes by the guessed layout, so check it first.',
    isFew && 'With so few, the shares are rough. A list of the table’s keys gives a better map.',
    'Add a job to see what it reads.',
  ];
  const verdict = answer(analysis.findings, {
    headline: headlineOf(),
    detail: detail.filter(Boolean).join(' '),
    withoutFindings: 'There is no job to check yet.',
  });
  if (isFew || !first) return { ...verdict, kind: 'none' };
  return isByGuess && verdict.kind === 'known' ? { ...verdict, kind: 'probable' } : verdict;
}

/** What all the keys start with, up to a delimiter. */
function sharedPrefixOf({ keys, before }: TableMap): Key | undefined {
  const [first, last] = [0, before.length - 1].map((at) => textAt(keys, at) as Key) as [Key, Key];
  return /^.*[^\da-z\x80-\xff]/is.exec(sliceKey(first, 0, sharedBytes(first, last)))?.[0] as Key | undefined;
}
