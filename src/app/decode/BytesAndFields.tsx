import { type KeyboardEvent, type PointerEvent, type ReactElement, useEffect, useRef } from 'react';
import type { Span } from '../../core/base/finding.ts';
import { number, printable, shorten } from '../../core/base/words.ts';
import { HEX_BYTES } from '../../core/keys/escaped.ts';
import { bytesInWords } from '../../decode/cell-state.ts';
import type { CellFields } from '../../decode/guess/cell-type.ts';
import { glyphOf } from '../widgets/ByteStrip.tsx';
interface Props extends CellFields {
  readonly chosen: Span | null;
  readonly onChoose: (span: Span | null) => void;
  /** The bytes past this are struck out. */
  readonly usedBytes?: number;
  readonly hasGlyphs?: boolean;
}

const MOST_BYTES = 512;

/** Some bytes beside what they mean. Choosing in either marks the other. */
export function BytesAndFields(props: Props): ReactElement {
  const { fields, chosen, onChoose } = props;
  const rows = useRef<HTMLDivElement>(null);
  const marked = chosen && fields.findLast(({ from, to }) => from <= chosen.from && chosen.to <= to);
  useEffect(() => {
    const [holder, row] = [rows.current, rows.current?.querySelector<HTMLElement>('.chosen')];
    const isHidden =
      holder &&
      row &&
      (row.offsetTop < holder.scrollTop || row.offsetTop + row.offsetHeight > holder.scrollTop + holder.clientHeight);
    if (isHidden) holder.scrollTop = row.offsetTop - holder.clientHeight / 2;
  }, [marked]);
  const hasNames = fields.some(({ name }) => name !== '');
  return (
    <>
      <ByteLine {...props} />
      {fields.length > 0 && (
        <div ref={rows} className="fields-table">
          <table aria-label="Fields">
            <thead>
              <tr>
                {[...(hasNames ? ['Field'] : []), 'Value', 'Read as', 'Bytes'].map((title) => (
                  <th key={title} scope="col">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {fields.map((field, at) => (
                <tr
                  key={at}
                  className={field === marked ? 'chosen' : undefined}
                  tabIndex={0}
                  onClick={() => onChoose(field)}
                  onFocus={() => onChoose(field)}
                >
                  {hasNames && (
                    <th scope="row" className="mono" style={{ paddingLeft: 8 + 14 * Math.min(field.depth, 10) }}>
                      {printable(shorten(field.name, 100))}
                    </th>
                  )}
                  <td className="mono">{field.value.split('\n').map(printable).join('\n')}</td>
                  <td className="muted">{field.readAs}</td>
                  <td className="muted">{bytesInWords(field)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}

/** A click chooses a byte's field. A drag, Shift with a click, or the arrow keys choose any bytes. */
function ByteLine({ bytes, fields, chosen, onChoose, usedBytes = Infinity, hasGlyphs }: Props): ReactElement {
  const anchor = useRef(0);
  const first = chosen && chosen.from >= MOST_BYTES ? chosen.from - (chosen.from % (MOST_BYTES / 2)) : 0;
  const shown = Array.from(bytes.slice(first, first + MOST_BYTES), (byte) => byte.charCodeAt(0));
  const starts = new Set(fields.filter(({ depth }) => depth === 0).flatMap(({ from, to }) => [from, to]));
  const reach = (offset: number): void =>
    onChoose({ from: Math.min(anchor.current, offset), to: Math.max(anchor.current, offset) + 1 });
  const offsetUnder = ({ target }: PointerEvent): number | undefined => {
    const offset = (target as HTMLElement).closest<HTMLElement>('[data-offset]')?.dataset['offset'];
    return offset === undefined ? undefined : Number(offset);
  };
  const onPointerDown = (event: PointerEvent): void => {
    const offset = offsetUnder(event);
    if (offset === undefined) return onChoose(null);
    if (event.shiftKey && chosen) return reach(offset);
    anchor.current = offset;
    const field = fields.length > 1 ? fields.findLast(({ from, to }) => from <= offset && offset < to) : undefined;
    onChoose(field ?? { from: offset, to: offset + 1 });
  };
  const onPointerOver = (event: PointerEvent): void => {
    const offset = offsetUnder(event);
    if (event.buttons === 1 && event.pointerType !== 'touch' && offset !== undefined) reach(offset);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') onChoose(null);
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const moving = chosen && (chosen.from < anchor.current ? chosen.from : chosen.to - 1);
    const offset = Math.min(bytes.length - 1, Math.max(0, moving === null ? 0 : moving + step));
    if (!event.shiftKey || !chosen) anchor.current = offset;
    reach(offset);
  };
  const classOf = (offset: number): string =>
    [
      offset > 0 && starts.has(offset) && 'starts',
      chosen && chosen.from <= offset && offset < chosen.to && 'chosen',
      offset >= usedBytes && 'ignored',
    ]
      .filter(Boolean)
      .join(' ');
  const rest = bytes.length - first - shown.length;
  return (
    <div
      className="byte-line"
      role="group"
      aria-label="Bytes. The arrow keys choose one, and with Shift several."
      tabIndex={0}
      onPointerDown={onPointerDown}
      onPointerOver={onPointerOver}
      onKeyDown={onKeyDown}
    >
      {first > 0 && <span className="muted">{number(first)} before… </span>}
      {shown.map((byte, at) => (
        <span key={first + at} data-offset={first + at} className={classOf(first + at)} title={`Byte ${first + at}`}>
          {hasGlyphs && <b>{glyphOf(byte)}</b>}
          {HEX_BYTES[byte]}
        </span>
      ))}
      {rest > 0 && <span className="muted"> …{number(rest)} more</span>}
      {bytes === '' && <span className="muted">No bytes</span>}
    </div>
  );
}
