import { onlineManager } from '@tanstack/react-query';
import { Bell, Gauge, Languages, Ticket, TrainFront, UserRound } from 'lucide-react';
import { useSyncExternalStore, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useOnwardHref, useSession, useSignInHref } from '../account/session.js';
import { useVocabulary } from '../language/vocabulary.js';
import { setLanguage, useLanguage } from '../language/words.js';
import mark from './mark.svg';
import { useOperator } from './operator.js';
import { useShellWords } from './shell-words.js';

function watchConnection(listener: () => void): () => void {
  return onlineManager.subscribe(listener);
}

export function Header(): ReactNode {
  const words = useShellWords();
  const other = useLanguage() === 'en' ? 'zh' : 'en';
  const isOnline = useSyncExternalStore(watchConnection, () => onlineManager.isOnline());
  return (
    <header className="masthead screen-only">
      <a className="skip" href="#content">
        {words.skip}
      </a>
      <div>
        <Link href="/" className="brand">
          <img src={mark} alt="" width={32} height={32} />
          {useOperator().name}
        </Link>
        <Menu />
        <button type="button" lang={other} onClick={() => setLanguage(other)}>
          <Languages />
          {other === 'zh' ? '中文' : 'English'}
        </button>
      </div>
      {!isOnline && <p role="status">{words.offline}</p>}
    </header>
  );
}

function Menu(): ReactNode {
  const words = useShellWords();
  const { signIn } = useVocabulary();
  const [path] = useLocation();
  const signInHref = useSignInHref();
  const onwardHref = useOnwardHref('/sign-in');
  const profile = useSession().data;
  const isSigningIn = /^\/(sign-in|register|reset-password)/.test(path);
  const links = [
    { href: '/', text: words.search, Icon: TrainFront, covers: /^\/($|trains|book)/ },
    {
      href: '/orders',
      text: words.trips,
      Icon: Ticket,
      covers: /^\/(orders|tickets|waitlist|draws)/,
    },
    profile?.role === 'passenger' && {
      href: '/notices',
      text: words.notices,
      Icon: Bell,
      covers: /^\/notices/,
    },
    profile &&
      profile.role !== 'passenger' && {
        href: '/staff',
        text: words.staff,
        Icon: Gauge,
        covers: /^\/staff/,
      },
    profile
      ? {
          href: '/account',
          text: words.account,
          Icon: UserRound,
          covers: /^\/(account|passengers)/,
        }
      : {
          href: isSigningIn ? onwardHref : signInHref,
          text: signIn,
          Icon: UserRound,
          covers: /^\/sign-in/,
        },
  ].filter((link) => !!link);
  return (
    <nav aria-label={words.menu}>
      {links.map(({ href, text, Icon, covers }) => (
        <Link key={text} href={href} aria-current={covers.test(path) ? 'page' : undefined}>
          <Icon />
          {text}
        </Link>
      ))}
    </nav>
  );
}
