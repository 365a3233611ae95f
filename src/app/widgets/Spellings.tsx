import type { ReactElement } from 'react';
import { shorten } from '../../core/base/words.ts';
import type { Key } from '../../core/keys/key.ts';
import { SPELLINGS } from '../../core/keys/spellings.ts';
import { copy } from '../shell/files.ts';
import { LinkButton } from './LinkButton.tsx';

export function Spellings({ bytes }: { bytes: Key }): ReactElement {
  return (
    <table className="plain spellings" aria-label="Spellings">
      <tbody>
        {SPELLINGS.map((spelling) => {
          const text = spelling.write(bytes);
          return (
            text !== null && (
              <tr key={spelling.name}>
                <th scope="row">{spelling.name}</th>
                <td className="mono">{shorten(text, 300)}</td>
                <td>
                  <LinkButton
                    aria-label={`Copy as ${spelling.name}`}
                    onClick={() => copy(text, `the bytes as ${spelling.name}`)}
                  >
                    Copy
                  </LinkButton>
                </td>
              </tr>
            )
          );
        })}
      </tbody>
    </table>
  );
}
