import type { ReactNode } from 'react';

export function Figures({ of }: { of: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="figures">
      {of.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd className="amount">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
