import type { ReactNode } from 'react';

export function Phrases({ of }: { of: string[] }): ReactNode {
  return (
    <span className="phrases">
      {of.map((phrase, index) => (
        <span key={index}>{phrase}</span>
      ))}
    </span>
  );
}
