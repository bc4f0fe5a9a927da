import type { ReactNode } from 'react';
import { useOperator } from '../shell/operator.js';

export function Title({ text }: { text: string }): ReactNode {
  return <title>{`${text} · ${useOperator().name}`}</title>;
}

interface PageProps {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  width?: 'narrow' | 'medium' | 'wide';
  children?: ReactNode;
}

export function Page({ title, lead, actions, width = 'wide', children }: PageProps): ReactNode {
  return (
    <div className={`page ${width}`}>
      <Title text={title} />
      <header className="spread wrap">
        <div>
          <h1>{title}</h1>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions}
      </header>
      {children}
    </div>
  );
}

export function Card({ title, actions, children }: Omit<PageProps, 'lead' | 'width'>): ReactNode {
  return (
    <section className="card stack">
      <div className="spread wrap">
        <h2>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}
