import type { ComponentProps, ReactElement } from 'react';

/** A button that looks like a link. It never submits a form. */
export function LinkButton({ className = '', ...button }: ComponentProps<'button'>): ReactElement {
  return <button type="button" className={`link ${className}`} {...button} />;
}
