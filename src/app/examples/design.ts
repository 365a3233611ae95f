import type { Example } from './example.ts';

/** Two readings a second, from 23 devices in no order. */
function readings(): string {
  const lines = Array.from({ length: 480 }, (_, at) => {
    const time = new Date(Date.UTC(2026, 2, 4, 5) + at * 500).toISOString().replace(/\D/g, '').slice(0, 14);
    return `${time}#d-${100 + ((at * 7) % 23) * 37}#${['temp', 'rh', 'co2'][at % 3]}\n`;
  });
  return lines.join('');
}

const BY_TIME = 'time between 2026-03-04T05:01:00 and 2026-03-04T05:01:09';

/** The first example, for a plan whose other views its layout would mislabel. The parts have their guessed names. */
export const FIRST_WITHOUT_LAYOUT: Example['document'] = {
  design: { keys: readings(), queries: ['id = d-433', BY_TIME] },
};

export const DESIGN_EXAMPLES: readonly Example[] = [
  {
    title: 'A key that starts with the time',
    lesson: 'One split takes every write: try another key',
    document: {
      tab: 'design',
      layout: '{time:yyyyMMddHHmmss}#{device}#{metric}',
      design: {
        keys: readings(),
        queries: ['device = d-433', BY_TIME],
      },
    },
  },
  {
    title: 'A salted, time-reversed key',
    lesson: 'What a salt spreads, and what it costs a query',
    document: {
      tab: 'design',
      layout: '{salt:digits(1) = crc32(user) % 8}#{time:digits(19) millis reversed}#{user}',
      design: {
        sources: { user: { kind: 'even', amount: 900, names: 'u-' } },
        generator: { count: 20_000, seed: 1 },
        queries: ['time = 2026-01-01T02:30', 'user = u-417 and time >= 2026-01-01T03'],
      },
    },
  },
];
