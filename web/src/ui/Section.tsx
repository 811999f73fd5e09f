import type { ReactNode } from 'react';

interface Props {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A titled part of a page. */
export function Section({ title, description, actions, children }: Props) {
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
