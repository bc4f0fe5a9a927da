import type { ReactNode } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import type { Profile } from '#contracts';
import { NotFoundPage } from '../shell/not-found-page.js';
import { SECTIONS } from './sections.js';
import { useStaffWords } from './staff-words.js';
import './staff.css';

/** Everything under /staff. Routes and links in here are relative to it. */
export default function StaffArea({ profile }: { profile: Profile }): ReactNode {
  const words = useStaffWords();
  const current = useLocation()[0].split('/')[1];
  const sections = SECTIONS.filter(({ roles }) => roles.includes(profile.role));
  const home = sections.find(({ homeOf }) => homeOf?.includes(profile.role));
  return (
    <div className="staff">
      <nav aria-label={words.menu} className="screen-only">
        <p>
          <strong>{profile.username}</strong>
          <small>{words.roles[profile.role]}</small>
        </p>
        {sections.map(({ name, Icon }) => (
          <Link
            key={name}
            href={`/${name}`}
            aria-current={name === current ? 'page' : undefined}
            ref={name === current ? bringIntoView : undefined}
          >
            <Icon />
            {words.sections[name]}
          </Link>
        ))}
      </nav>
      <Switch>
        <Route path="/">{home && <Redirect href={`/${home.name}`} replace />}</Route>
        {sections.map(({ name, List }) => (
          <Route key={name} path={`/${name}`}>
            <List role={profile.role} />
          </Route>
        ))}
        {sections.map(
          ({ name, One }) =>
            One && (
              <Route<{ id: string }> key={name} path={`/${name}/:id/:view?`}>
                {({ id }) => <One key={id} id={decodeURIComponent(id)} role={profile.role} />}
              </Route>
            ),
        )}
        <Route component={NotFoundPage} />
      </Switch>
    </div>
  );
}

/** On a phone the menu is a strip that scrolls sideways. */
function bringIntoView(link: HTMLElement | null): void {
  link?.parentElement?.scrollTo({ left: link.offsetLeft - link.offsetWidth });
}
