import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps } from 'react-aria-components';
import { Link } from 'wouter';

interface Look {
  look?: 'primary' | 'secondary' | 'quiet' | 'danger';
}

/**
 * While `isPending` it shows a spinner and ignores presses. React Aria's own pending state leaves
 * a nameless announcement in the page when the button has gone.
 */
export function Button({
  look = 'secondary',
  isPending,
  onPress,
  ...props
}: ButtonProps & Look): ReactNode {
  return (
    <AriaButton
      {...props}
      className={`button ${look} ${isPending ? 'pending' : ''}`}
      aria-disabled={isPending}
      onPress={isPending ? undefined : onPress}
    />
  );
}

export function ButtonLink({
  look = 'secondary',
  ...props
}: { href: string; children: ReactNode } & Look): ReactNode {
  return <Link {...props} className={`button ${look}`} />;
}
