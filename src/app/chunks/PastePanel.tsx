import { useState, type ReactElement } from 'react';
import type { ChunksState } from '../../chunks/state.ts';
import { takeFiles, takeText } from '../intake/intake.ts';
import { chooseFiles } from '../shell/files.ts';
import { Menu } from '../widgets/Menu.tsx';
export type ChunksInputName = ChunksState['panel'] | 'source' | 'figures';

export const INPUT_LABELS: Readonly<Record<ChunksInputName, string>> = {
  source: 'Log',
  definition: 'Table definition',
  job: 'Job options',
  query: 'Splitter’s query',
  result: 'SQL result',
  column: 'Real keys',
  event: 'Change event',
  figures: 'Figures',
};

/** The one place for any input. A paste anywhere on the page does the same. */
export function PastePanel({
  isAlone,
  onOpen,
}: {
  isAlone: boolean;
  onOpen: (input: ChunksInputName) => void;
}): ReactElement {
  const [typed, setTyped] = useState('');
  const items = (Object.keys(INPUT_LABELS) as ChunksInputName[]).map((input) => ({
    label: INPUT_LABELS[input],
    run: () => onOpen(input),
  }));
  return (
    <section className={`panel paste ${isAlone ? 'grow' : ''}`} aria-label="Add an input">
      <textarea
        aria-label="Paste anything"
        data-unsubmitted=""
        rows={1}
        spellCheck={false}
        placeholder={
          isAlone
            ? 'Paste or drop anything here:\n\n• the table’s CREATE TABLE\n• the job’s DDL or pipeline\n• logs of up to 2 GiB each\n• a stack trace\n• a process list or a slow log'
            : 'Paste more here'
        }
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <div className="row">
        {typed.trim() !== '' && (
          <button className="primary" onClick={() => takeText(typed)}>
            Read it
          </button>
        )}
        <button onClick={() => chooseFiles(takeFiles)}>Open a file…</button>
        <Menu label="Type in" items={items} />
      </div>
    </section>
  );
}
