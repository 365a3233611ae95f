import type { ReactElement } from 'react';
import { count, list, number } from '../../core/base/words.ts';
import type { GroupSummary } from '../../scan/explain/listed/summary.ts';
import { PartChips } from '../layout/PartChips.tsx';
import { copy } from '../shell/files.ts';
import { notifyProblem } from '../state/notices.ts';
import { reveal } from '../state/pointer.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Prose } from '../widgets/Prose.tsx';
import { type Answer, askWorkerOf } from '../worker/use-job.ts';
import { widenJob } from './widening.ts';

export default function KeyGroupsCard({ answer: { request, result } }: { answer: Answer<'scan'> }): ReactElement {
  const copyGroup = (group: number, keys: number): void =>
    void askWorkerOf('scan', 'groupText', { request, group }).then(
      (text) => copy(text, count(keys, 'key')),
      (error: unknown) => notifyProblem('copy', error),
    );
  const title = `${request.fetchedKeys ? 'The fetched' : 'Your'} keys, by what happens to them`;
  return (
    <section className="card" aria-label="Groups of keys">
      <div className="panel-head">
        <h2>{title}</h2>
      </div>
      <table className="listing">
        <thead>
          <tr>
            <th className="amount">Keys</th>
            <th>What happens</th>
            <th>What they share</th>
            <th>
              <span className="unseen">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {result.listed!.groups.map((group, at) => (
            <tr key={at}>
              <td className="amount">{number(group.count)}</td>
              <td>
                <Prose text={group.what} />
                {group.source && (
                  <>
                    ,{' '}
                    <LinkButton onClick={() => reveal('source', group.source!.span)}>
                      line {group.source.line}
                    </LinkButton>
                  </>
                )}
              </td>
              <td>
                <Shared group={group} />
              </td>
              <td className="actions">
                <span className="links">
                  {group.canWiden && <LinkButton onClick={() => void widenJob(request, at)}>Read them too</LinkButton>}
                  <LinkButton
                    aria-label={`Copy the ${count(group.count, 'key')} of group ${at + 1}`}
                    onClick={() => copyGroup(at, group.count)}
                  >
                    Copy
                  </LinkButton>
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Shared({ group: { traits, tried } }: { group: GroupSummary }): ReactElement {
  if (traits.parts.length + traits.others.length === 0) return <span className="muted">Nothing notable</span>;
  return (
    <>
      <PartChips parts={traits.parts} hasNames />
      {traits.others.length > 0 && <Prose text={`All ${list(traits.others)}`} />}
      {tried !== null && <span className="muted"> (of {number(tried)} tried)</span>}
    </>
  );
}
