import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useOperator } from './operator.js';
import { useShellWords } from './shell-words.js';

export function Footer(): ReactNode {
  const words = useShellWords();
  const { name, contact, terms } = useOperator();
  return (
    <footer className="colophon screen-only">
      <div className="spread wrap">
        <p className="as-written">
          <strong className="block">{name}</strong>
          {contact}
        </p>
        <p className="row">
          {terms && <Link href="/terms">{words.terms}</Link>}
          <a href="/docs">{words.api}</a>
        </p>
      </div>
    </footer>
  );
}
