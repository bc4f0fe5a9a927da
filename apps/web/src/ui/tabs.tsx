import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';

interface TabsProps {
  label: string;
  links: (readonly [href: string, text: string])[];
}

/** Links between the pages of one area. */
export function Tabs({ label, links }: TabsProps): ReactNode {
  const [location] = useLocation();
  return (
    <nav className="tabs" aria-label={label}>
      {links.map(([href, text]) => (
        <Link key={href} href={href} aria-current={location === href ? 'page' : undefined}>
          {text}
        </Link>
      ))}
    </nav>
  );
}
