import type { ReactElement, ReactNode } from 'react';
import { SIGN_SIZE, type Sign } from '../../picture/scene/legend.ts';
import type { Paint } from '../../picture/scene/marks.ts';
import { usePalette } from './environment.ts';

export function Legend({ signs, note }: { signs: readonly Sign[]; note: ReactNode }): ReactElement {
  const palette = usePalette();
  const colourOf = (ink: Paint['fill']): string => (ink && ink !== 'hatch' ? palette[ink] : 'none');
  return (
    <ul className="legend" aria-label="Legend">
      {signs.map(({ name, paths }) => (
        <li key={name}>
          <svg {...SIGN_SIZE} aria-hidden>
            {paths.map(({ d, fill, stroke, strokeWidth }) => (
              <path key={d} d={d} fill={colourOf(fill)} stroke={colourOf(stroke)} strokeWidth={strokeWidth} />
            ))}
          </svg>
          {name}
        </li>
      ))}
      {note && <li className="push">{note}</li>}
    </ul>
  );
}
