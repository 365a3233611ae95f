import { parseOptionFragment } from '../../sql/options.ts';
import { headOf } from '../noise.ts';
import { entryFromSql, SQL_SYNTAX } from '../options/entry.ts';
import { readScanOptions } from '../options/scan-options.ts';
import type { ScanFormat } from './model.ts';

export const options: ScanFormat = {
  name: 'options',
  recognises: (text) => /scan\.row|['\u2018]connector['\u2019]/.test(headOf(text)),
  read: (text) =>
    readScanOptions({
      text,
      syntax: SQL_SYNTAX,
      entries: parseOptionFragment(text).map(entryFromSql),
      isOneList: true,
    }),
};
