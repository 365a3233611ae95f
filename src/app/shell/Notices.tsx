import type { ReactElement } from 'react';
import { dismiss, useNotices } from '../state/notices.ts';
import { Prose } from '../widgets/Prose.tsx';

/** The results end where the notices start, so that none covers a control. */
function reserveRoom(section: HTMLElement): () => void {
  const observer = new ResizeObserver(() =>
    document.body.style.setProperty('--notices-height', `${section.offsetHeight}px`),
  );
  observer.observe(section);
  return () => observer.disconnect();
}

export function Notices(): ReactElement {
  const notices = useNotices((state) => state.notices);
  return (
    <section ref={reserveRoom} className="notices" aria-label="Messages" aria-live="polite">
      {notices.map(({ topic, text, isProblem, action, progress }) => (
        <div key={topic} className={isProblem ? 'notice problem' : 'notice'} role={isProblem ? 'alert' : undefined}>
          <span>
            <Prose text={text} />
          </span>
          {progress !== undefined && <progress value={progress} aria-label={text} />}
          {action && (
            <button
              className="link"
              onClick={() => {
                dismiss(topic);
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          {progress === undefined && (
            <button className="icon quiet" aria-label="Dismiss" onClick={() => dismiss(topic)}>
              ×
            </button>
          )}
        </div>
      ))}
    </section>
  );
}
