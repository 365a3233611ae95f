import { argumentOf, named } from '../../../../code/library/pure.ts';
import type { Builtin, Call, Placed } from '../../../../code/run/model.ts';
import { textAt } from '../../../../code/run/values.ts';
import { asUtf8 } from '../../../../code/scalars.ts';
import { spanOf } from '../../../../code/syntax/nodes.ts';
import { attempt, uncertain, type Diagnostic, type Span } from '../../../../core/base/finding.ts';
import { formatKey, quoteKey } from '../../../../core/keys/escaped.ts';
import { prefixEnd, type Key } from '../../../../core/keys/key.ts';
import { isWithin } from '../../../../core/ranges/intersect.ts';
import { between, halfOpen, isEmpty, WHOLE_TABLE } from '../../../../core/ranges/range.ts';
import { Projection } from '../../../../text/projection.ts';
import { tagsIn } from '../../../../text/templates/tags.ts';
import { rowFilter, rowLimit } from '../../../model/filters.ts';
import { NO_FILTER } from '../../../model/key-filters.ts';
import { cutByFilter, filterMismatch, parseFilter, residueOf, rowFiltersOf } from '../../hbase/filter.ts';
import { idleOperands } from '../../hbase/filter-operands.ts';
import { isOfOtherType, originOf } from '../arguments.ts';
import { addFilter } from '../bigtable-filters.ts';
import type { Client } from '../client.ts';
import { keyElement } from '../editing/elements.ts';
import { afterReading, BIGTABLE, isSureOfStore, recordScan, textMentions } from '../objects.ts';
import { isAbsent, isPresent, ScanBuilder, type Bound, type CodeRange } from '../scan-builder.ts';
import { unfollowedRead } from '../unfollowed.ts';
import { pythonBytes } from '../write.ts';
import { argumentsBy, restating, withKeyword } from './arguments.ts';

const HAPPYBASE = /happybase|[(,]\s*row_(?:prefix|start|stop)\s*=/i;
const OTHER_CLIENT = /^[ \t]*(?:import|from)\s|\.(?:set_cell|commit|delete_cell)\(/m;
const OTHER_PACKAGES =
  /^(?:redis|boto3|pandas|polars|pyarrow|pyiceberg|xlrd|xlwt|openpyxl|elasticsearch\w*|streamlit|re)\b/;
const TABLE_TYPE = /\bTable\b/;
const SCAN_PARAMETERS = [
  'row_start',
  'row_stop',
  'row_prefix',
  'columns',
  'filter',
  'timestamp',
  'include_timestamp',
  'batch_size',
  'scan_batching',
  'limit',
  'sorted_columns',
  'reverse',
] as const;

/** Many things have a `scan` or a `row`. A file must give a sign of happybase, where a few lines need only name no other. */
function isHappybase({ machine, self }: Call): boolean {
  if (OTHER_PACKAGES.test(originOf(self)) || isOfOtherType(self, TABLE_TYPE)) return false;
  return textMentions(machine, HAPPYBASE) || !textMentions(machine, OTHER_CLIENT);
}

function addRows(
  keys: ScanBuilder,
  call: Call,
  given: Partial<Record<(typeof SCAN_PARAMETERS)[number], Placed>>,
  isReversed: boolean,
): void {
  if (isPresent(given.row_prefix) && (isPresent(given.row_start) || isPresent(given.row_stop)))
    return keys.refuse('happybase refuses row_prefix beside row_start or row_stop', call, 'Give either.');
  const start = keys.bound(given.row_start);
  const stop = keys.bound(given.row_stop);
  const prefix = keys.bound(given.row_prefix);
  const names = { start: 'row_start', end: 'row_stop', rival: 'row_prefix' };
  const restate = restating(call, given, names, halfOpen(start.key, stop.key));
  if (prefix.text) return addPrefixScan(keys, call, prefix, isReversed, restate);
  if (start.key === stop.key && start.key !== '') {
    keys.doubt(
      uncertain(
        'The start and the stop row are equal',
        'Some versions of the Thrift server read that row, and others none.',
        'use table.row',
        spanOf(call),
      ),
    );
    return keys.addKey(call, start);
  }
  const whyEmpty = 'A reversed scan goes down from row_start, so row_stop must be the lower one.';
  if (isReversed) keys.addRange(call, stop, start, { startOpen: true, endClosed: true, whyEmpty });
  else keys.addRange(call, start, stop, { endSpan: stop.text && spanOf(stop), restate });
}

function addPrefixScan(
  keys: ScanBuilder,
  call: Call,
  prefix: Bound,
  isReversed: boolean,
  restate: CodeRange['restate'],
): void {
  if (!prefix.text!.isBytes && !prefix.text!.given)
    return keys.refuse('happybase takes only bytes for row_prefix', prefix, 'It fails on a str. Encode it.');
  if (!isReversed) return keys.addPrefix(call, prefix, { restate });
  const next = prefixEnd(prefix.key);
  keys.add({ range: between(prefix.key, true, next, true), kind: 'range', ...spanOf(call) });
  if (prefix.key === '') return;
  const extra = next === '' ? '' : `, and reads ${quoteKey(next)}, which does not have the prefix`;
  const title = `Reversed, the prefix ${quoteKey(prefix.key)} is off by one key`;
  keys.findings.push({
    code: 'prefix-end',
    title,
    detail: `happybase swaps the bounds, so it misses the key ${quoteKey(prefix.key)} itself${extra}.`,
    span: spanOf(prefix),
    proof: formatKey(next || prefix.key),
  });
}

/** A value that a column is compared with changes no key, so it may be unknown or withheld. */
function filterTextOf(keys: ScanBuilder, filter: Placed): string {
  const { value } = filter;
  const written = value.kind === 'unknown' ? value.draft : value;
  if (written?.kind !== 'text') return keys.bound(filter).key;
  const operands = idleOperands(written.text);
  const { provenance, text } = keys.machine;
  const projection = new Projection(text, written.pieces);
  provenance?.spare(operands.flatMap((operand) => projection.writtenParts(operand)));
  const gaps: Span[] = tagsIn(written.text).filter(({ kind }) => kind === 'value');
  let end = 0;
  for (const piece of written.pieces) {
    end += piece.text.length;
    if (piece.hole) gaps.push({ from: end - piece.text.length, to: end });
  }
  const isIdle = (gap: Span): boolean => operands.some(({ from, to }) => from <= gap.from && gap.to <= to);
  const isOnColumns = value.kind === 'unknown' && /^SingleColumnValueFilter\s*\([^()]*\)$/.test(written.text);
  return isOnColumns || (gaps.length > 0 && gaps.every(isIdle)) ? asUtf8(written).text : keys.bound(filter).key;
}

/** A filter in HBase's filter language. */
function applyFilter(keys: ScanBuilder, filter: Placed, isReversed: boolean): void {
  const span = spanOf(filter);
  const { value } = filter;
  // happybase for Bigtable takes Bigtable's filters.
  const isOfBigtable =
    BIGTABLE.test(originOf(filter)) || textMentions(keys.machine, /google\.cloud(?:\.| import )happybase/);
  if (value.kind === 'client' || (value.kind === 'unknown' && !value.draft && isOfBigtable))
    return addFilter(keys, filter);
  const source = filterTextOf(keys, filter);
  const errors: Diagnostic[] = [];
  const [rows] = keys.ranges;
  const scanned = { range: rows?.range ?? WHOLE_TABLE, isReversed };
  const passed = source === '' ? NO_FILTER : attempt(errors, () => parseFilter(source as Key, scanned));
  if (!passed) keys.findings.push({ ...errors[0]!, title: `In the filter: ${errors[0]!.title}`, span });
  if (!passed || !rows || isEmpty(rows.range) || keys.isUnknown) return;
  keys.rowFilters.push(...rowFiltersOf(passed, span, false));
  keys.require(residueOf(passed, span));
  keys.keyFilters.push({ rows: rows.range, ...span });
  if (passed.stopsEarly) keys.findings.push(rowLimit(textAt(keys.machine, span), span));
  keys.findings.push(...filterMismatch(scanned, passed, span, () => null));
  if (!isWithin([rows.range], passed.ranges)) keys.ranges = cutByFilter(rows.range, passed.ranges, span);
}

const scans: Builtin = (call) => {
  const names = [...call.named.keys()];
  const isOwn =
    names.some((name) => name.startsWith('row_')) ||
    (isHappybase(call) && names.every((name) => (SCAN_PARAMETERS as readonly string[]).includes(name)));
  if (!isOwn || call.args[0]?.value.kind === 'number') return undefined;
  const keys = new ScanBuilder(call.machine, pythonBytes);
  const given = argumentsBy(keys, call, SCAN_PARAMETERS);
  const isReversed = keys.flag(given.reverse, false);
  keys.isReversed = isReversed;
  addRows(keys, call, given, isReversed);
  if (!isAbsent(given.filter)) applyFilter(keys, given.filter!, isReversed);
  keys.limit(withKeyword(call.machine, given.limit));
  if (!isAbsent(given.timestamp)) keys.rowFilters.push(rowFilter(given.timestamp!));
  const isUnsure = names.length + call.args.length === 0 && !isSureOfStore(call.self, HAPPYBASE, TABLE_TYPE);
  recordScan(keys, { call, isHBase: true, isUnsure });
  return afterReading(call);
};

const getsRows: Builtin = (call) => {
  const argument = argumentOf(call, 0, call.name === 'rows' ? 'rows' : 'row');
  if (!argument || argument.value.kind === 'number' || !isHappybase(call)) return undefined;
  const keys = new ScanBuilder(call.machine, pythonBytes);
  const items = call.name === 'rows' ? keys.items(argument) : [argument];
  for (const item of items ?? [])
    keys.addKey(item, keys.bound(item), 'HBase', {
      element: call.name === 'rows' ? keyElement(item, pythonBytes) : undefined,
    });
  if (items?.length === 0)
    keys.findings.push({
      code: 'reads-nothing',
      title: 'The list of keys is empty',
      detail: 'happybase reads no row for it.',
      span: spanOf(argument),
    });
  recordScan(keys, { call, isHBase: true });
  return afterReading(call);
};

export const HAPPYBASE_CLIENT: Client = {
  outside: { scan: scans, newAPIHadoopRDD: unfollowedRead(/TableInputFormat/), ...named('row rows cells', getsRows) },
};
