import type { MenuItem } from '../../widgets/Menu.tsx';

export const ADDITIONS = {
  range: { label: 'A range', hint: 'From one key to another' },
  prefix: {
    label: 'A prefix',
    hint: 'Every key that starts with it',
    single: { label: 'Prefix', kind: 'prefix', isAlone: true },
  },
  key: { label: 'A key', hint: 'One row', single: { label: 'Key', kind: 'key', isAlone: true } },
  cut: {
    label: 'A cut',
    hint: 'A sampled key, where a split may start',
    single: { label: 'Cut key', kind: 'key', isAlone: true },
  },
  union: {
    label: 'An intersection',
    hint: 'A range that keys must be in as well. In a query, it goes into WHERE',
  },
} as const;

export type Addition = keyof typeof ADDITIONS;

export function addItems(choose: (addition: Addition) => void): MenuItem[] {
  return Object.entries(ADDITIONS).map(([name, { label, hint }]) => ({
    label,
    hint,
    run: () => choose(name as Addition),
  }));
}
