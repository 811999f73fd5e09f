import type { ReactNode } from 'react';

/** A titled part of a page. */
export function Section({ title, description, actions, children }: { title: string; description?: ReactNode; actions?: ReactNode; children?: ReactNode }) {
  return (
    <section className="section" aria-label={title}>
      <header>
        <div><h2>{title}</h2><div className="muted">{description}</div></div>
        <div className="row">{actions}</div>
      </header>
      {children}
    </section>
  );
}
