import type { Span } from '../../core/base/finding.ts';
import { WITHHELD_MARK } from '../../core/base/withheld.ts';

/* The tags of envsubst, Maven, Helm, Jinja and their like. */

export interface Tag extends Span {
  /** `opens` starts a block that is not followed, and `other` is any other tag that is not. */
  readonly kind: 'value' | 'if' | 'elif' | 'else' | 'end' | 'opens' | 'other' | 'comment';
  readonly name: string;
  readonly isNegated?: boolean;
  /** The quotes that a filter puts around the value. */
  readonly wrap?: '"' | "'";
  /** What stands for a value that is empty. Null when a link has left that out. */
  readonly whenEmpty?: string | null;
  /** Set on `$NAME`, which only a shell expands. */
  readonly isBare?: true;
  /** Set on the mark of a text that a link has left out. */
  readonly isWithheld?: true;
}

/** Helm's comment, and in the order of its groups `${{ … }}`, `${…}`, `{{ … }}`, `{% … %}` and `$NAME`. Last comes Jinja's comment. */
const TAG = new RegExp(
  [
    /\{\{-? ?\/\*[^]{0,4000}?\*\/ ?-?\}\}/.source,
    /\$\{\{([^\n]{1,400}?)\}\}|\$\{([\w.][^{}\n]{0,400})\}|\{\{(-?\s*[\w.$("/][^\n]{0,400}?)\}\}|\{%([^\n]{1,400}?)%\}/
      .source,
    /(?<!\\)\$([A-Za-z_]\w*|\d)|\{#-?\s[^]{0,4000}?(?<=\s)-?#\}/.source,
    WITHHELD_MARK,
  ].join('|'),
  'g',
);
/** What a shell or Spring uses when the variable is not set. */
const DEFAULT = /(?<=^[\w.-]{1,400}):(?:[-=?].*|(?<!^(?:env|sys|hiveconf|hivevar|var):)(?!\d+:\d).*)$/;
const KINDS: readonly (readonly [RegExp, Tag['kind']])[] = [
  [/^\/\*/, 'comment'],
  [/^if\s+/, 'if'],
  [/^(?:else\s+if|elif)\s+/, 'elif'],
  [/^else$/, 'else'],
  [/^end(?:if|for|with|block|macro|raw)?$/, 'end'],
  [/^(?:range|for|with|define|block|macro)\s|^raw$/, 'opens'],
  [/^(?:set|import|from|extends)\s|^\$\w+\s*:?=/, 'other'],
];
/** Filters that leave a given value as it is, but for quotes. */
const PLAIN_FILTER =
  /(?<!\s)\s*\|\s*(?:(?:s?quote|toString|string|safe|n?indent\s+\d+)\s*|(?:default|required)\b[^|]*)$/;

export function tagsIn(text: string, hasBareVariables = false): Tag[] {
  const tags: Tag[] = [];
  for (const match of text.matchAll(TAG)) {
    const [written, actions, variable, braced, block, bare] = match;
    const span = { from: match.index, to: match.index + written.length };
    if (written === WITHHELD_MARK)
      tags.push({ kind: 'value', name: `withheld text ${tags.length + 1}`, isWithheld: true, ...span });
    else if (/^\{(?:#|\{-? ?\/\*)/.test(written)) tags.push({ kind: 'comment', name: '', ...span });
    else if (variable !== undefined)
      tags.push({
        kind: 'value',
        name: variable.replace(DEFAULT, ''),
        whenEmpty: unlessWithheld(/^[\w.-]+:[-=](.*)$/.exec(variable)?.[1]),
        ...span,
      });
    else if (bare === undefined)
      tags.push({
        ...tagOf((actions ?? braced ?? block!).replace(/^[-+]|[-+]$/g, '').trim(), block !== undefined),
        ...span,
      });
    else if (hasBareVariables) tags.push({ kind: 'value', name: bare, isBare: true, ...span });
  }
  return tags;
}

function tagOf(content: string, isBlock: boolean): Omit<Tag, 'from' | 'to'> {
  const [lead, kind] = KINDS.find(([pattern]) => pattern.test(content)) ?? [];
  if (lead && kind) {
    const test = content.replace(lead, '');
    const negated = /^not\s+([\w.$]+)$/.exec(test)?.[1];
    return { kind, name: negated ?? test, isNegated: negated !== undefined };
  }
  if (isBlock) return { kind: 'other', name: content };
  let name = content;
  while (PLAIN_FILTER.test(name)) name = name.replace(PLAIN_FILTER, '');
  const filters = content.slice(name.length);
  return {
    kind: 'value',
    name,
    whenEmpty: unlessWithheld(/\|\s*default\s+(?:"([^"]*)"|(\d+))/.exec(filters)?.slice(1).find(Boolean)),
    wrap: quoteAddedBy(filters),
  };
}

function unlessWithheld(fallback: string | undefined): Tag['whenEmpty'] {
  return fallback?.includes(WITHHELD_MARK) ? null : fallback;
}

function quoteAddedBy(filters: string): Tag['wrap'] {
  if (/\|\s*quote/.test(filters)) return '"';
  return /\|\s*squote/.test(filters) ? "'" : undefined;
}
