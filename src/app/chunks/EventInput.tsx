import type { ReactElement } from 'react';
import type { ChunksResult } from '../../chunks/result.ts';
import { Editor } from '../editor/Editor.tsx';
import { changeView, useChunks } from '../state/store.ts';
import { optionsOf, Select } from '../widgets/Choice.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Paragraph, Prose } from '../widgets/Prose.tsx';
import { EVENT, showingEventKey } from './event-input.ts';
import { chooseTable } from './table-choice.ts';

export function EventInput({ result }: { result: ChunksResult | undefined }): ReactElement {
  const column = useChunks((chunks) => chunks.eventColumn);
  const unit = useChunks((chunks) => chunks.eventUnit);
  const event = result?.event;

  return (
    <>
      <Editor
        label="Event text"
        input="text"
        slot={EVENT}
        alongside={showingEventKey}
        syntax="code"
        placeholder="Debezium change events, to look up their rows"
      />
      {event && (
        <div className="panel-foot stack" role="status">
          {event.failure !== null && <Paragraph className="problem-text" text={event.failure} />}
          {event.notes.map((note) => (
            <p key={note} className={event.keys.length > 0 || event.questions.length > 0 ? 'muted' : 'warning-text'}>
              <Prose text={note} />
            </p>
          ))}
          {column !== null && (
            <p>
              <LinkButton onClick={() => changeView('the choice of column', 'chunks', { eventColumn: null })}>
                Choose the column again
              </LinkButton>
            </p>
          )}
          {event.otherTables.map((table) => (
            <p key={table}>
              <LinkButton onClick={() => chooseTable(table)}>Show {table}</LinkButton>
            </p>
          ))}
          {event.questions.map(({ about, text: question, choices }) => (
            <label key={about} className="row">
              <b className="grow">
                <Prose text={question} />
              </b>
              <Select
                label={question}
                value={choices.find((choice) => about === 'unit' && choice === unit) ?? ''}
                options={[{ value: '', label: 'Choose…' }, ...optionsOf(choices)]}
                onChange={(answer) =>
                  changeView(
                    `the choice of ${about}`,
                    'chunks',
                    about === 'unit' ? { eventUnit: answer || null } : { eventColumn: answer || null },
                  )
                }
              />
            </label>
          ))}
        </div>
      )}
    </>
  );
}
