import { spanOf } from '../../../code/syntax/nodes.ts';
import { syntaxError, type Diagnostic } from '../../../core/base/finding.ts';

/** Clients of the same stores whose rules Keyspan does not have, each by its import or its call. */
const UNREAD_CLIENTS = {
  asynchbase: /^[ \t]*import (?:static )?org\.hbase\.async\b/m,
  "Spring's HbaseTemplate.get": /[Hh][Bb]aseTemplate\s*\.get\(/,
  gohbase: /"github\.com\/tsuna\/gohbase\b/,
  'node-hbase': /(?:\brequire\(\s*|\bfrom\s+)["']hbase["']/,
  "HBase's Thrift client":
    /^[ \t]*(?:import org\.apache\.hadoop\.hbase\.thrift2?\.generated\b|from hbase(?:\.\w+)? import )/m,
};

export function unreadClientIn(text: string): Diagnostic | undefined {
  const [found] = Object.entries(UNREAD_CLIENTS).flatMap(([name, mark]) => {
    const match = mark.exec(text);
    return match ? { name, from: match.index, to: match.index + match[0].length } : [];
  });
  const detail = 'It has its own rules for bounds, so Keyspan does not guess. Write its keys as a range list.';
  if (!found) return undefined;
  const title = `This code uses ${found.name}, a client that Keyspan does not read`;
  return { ...syntaxError(title, spanOf(found), detail).diagnostic, isOwnLimit: true };
}
