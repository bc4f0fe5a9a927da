import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps } from 'react-aria-components';
import { Link } from 'wouter';

interface Look {
  look?: 'primary' | 'secondary' | 'quiet' | 'danger';
}

/** While `isPending` it shows a spinner and ignores presses. */
export function Button({ look = 'secondary', ...props }: ButtonProps & Look): ReactNode {
  return <AriaButton {...props} className={`button ${look}`} />;
}

export function ButtonLink({
  look = 'secondary',
  ...props
}: { href: string; children: ReactNode } & Look): ReactNode {
  return <Link {...props} className={`button ${look}`} />;
}
