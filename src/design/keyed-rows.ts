import { attempt, type Diagnostic } from '../core/base/finding.ts';
import { once } from '../core/base/on-demand.ts';
import { fitOf, type KeyGroup, keyGroup } from '../layout/fit.ts';
import { guessLayout, type LayoutGuess } from '../layout/guess/guess.ts';
import type { Layout } from '../layout/layout.ts';
import { readLayout } from '../layout/read-layout.ts';
import { readKeys } from '../tables/keys/index.ts';
import type { KeysInput } from '../tables/keys/model.ts';
import { CutKeys, NO_PARTS } from './cut-keys.ts';
import { generateKeys } from './generate.ts';
import { RankedKeys } from './ranked.ts';
import { rebuildKeys, type Rebuilt } from './rebuild.ts';
import type { DesignRequest } from './state.ts';
import { type WriteOrder, writeOrderOf } from './write-order.ts';

/* The slow steps, from a text to rows under a layout. Each takes only what it depends on, so that it can be kept. */

export interface KeyedRows {
  readonly cut: CutKeys;
  readonly ranked: RankedKeys;
  /** Indexes of keys in the order written. Null when that is not known. */
  readonly sequence: Uint32Array | null;
  /** Set when only a time in the key gives that order, so that it is not known among the keys of one time. */
  readonly isOrderedByPart?: boolean;
}

export interface ListedKeys {
  readonly input: KeysInput;
  readonly ranked: RankedKeys;
  readonly sample: KeyGroup;
  guess(this: void): LayoutGuess | undefined;
}

export interface PresentRows extends KeyedRows {
  readonly given: Layout | undefined;
  readonly order: WriteOrder;
  readonly diagnostics: readonly Diagnostic[];
}

export interface TrialRows {
  /** Undefined when the layout cannot be used. */
  readonly rows: (KeyedRows & Rebuilt) | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

export function listedKeys(request: DesignRequest): ListedKeys {
  const input = request.generator ? generateKeys(request) : readKeys(request);
  const sample = keyGroup('key', input.keys, 'never');
  const guessed = once(() => [request.generator ? undefined : guessLayout([sample])]);
  return { input, ranked: new RankedKeys(input.keys), sample, guess: () => guessed()[0] };
}

/** A layout that was meant for other keys would hide what these do, so a guess then takes its place. */
export function presentRows({ input, ranked, sample, guess }: ListedKeys, request: DesignRequest): PresentRows {
  const diagnostics: Diagnostic[] = [];
  const given =
    request.layout.trim() === '' ? undefined : attempt(diagnostics, () => readLayout(request.layout), 'layout');
  const fitsMost = given !== undefined && 2 * fitOf(given, [sample]).misfits.length <= sample.keys.length;
  const cut = new CutKeys(input.keys, (fitsMost ? given : (guess()?.layout ?? given)) ?? NO_PARTS);
  const order = writeOrderOf(input, cut, ranked, request.order);
  // The generator has named what is wrong with its layout.
  return {
    given,
    cut,
    ranked,
    order,
    sequence: order.sequence,
    isOrderedByPart: order.by === 'part',
    diagnostics: request.generator ? [] : diagnostics,
  };
}

export function trialRows(present: PresentRows, trial: string): TrialRows {
  const diagnostics: Diagnostic[] = [];
  const rows = attempt(diagnostics, () => {
    const layout = readLayout(trial);
    const rebuilt = rebuildKeys(present.cut, layout);
    const { keys, indexes } = rebuilt;
    const sequence = present.sequence?.filter((index) => indexes[index]! >= 0).map((index) => indexes[index]!) ?? null;
    return { ...rebuilt, cut: new CutKeys(keys, layout), ranked: new RankedKeys(keys), sequence };
  });
  return { rows, diagnostics: diagnostics.map((each) => ({ ...each, span: undefined })) };
}
