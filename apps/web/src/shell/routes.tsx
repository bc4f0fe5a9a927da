import type { ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import type { PassengerPage } from '#contracts';
import { SignedIn } from '../account/session.js';
import { HomePage } from '../search/home-page.js';
import { ResultsPage } from '../search/results-page.js';
import { lazyPage } from './lazy-page.js';
import { NotFoundPage } from './not-found-page.js';

type Pages = Partial<Record<PassengerPage, unknown>>;

const OPEN_PAGES = {
  '/': HomePage,
  '/trains': ResultsPage,
  '/book': lazyPage(() => import('../booking/booking-page.js')),
  '/book/waitlist': lazyPage(() => import('../waitlist/join-page.js')),
  '/sign-in': lazyPage(() => import('../account/sign-in-page.js')),
  '/register': lazyPage(() => import('../account/register-page.js')),
  '/reset-password': lazyPage(() => import('../account/reset-password-page.js')),
  '/verify-email': lazyPage(() => import('../account/verify-email-page.js')),
  '/terms': lazyPage(() => import('./terms-page.js')),
} satisfies Pages;

const ACCOUNT_PAGES = {
  '/orders': lazyPage(() => import('../orders/orders-page.js')),
  '/orders/:id': lazyPage(() => import('../orders/order-page.js')),
  '/book/change': lazyPage(() => import('../orders/change-page.js')),
  '/tickets': lazyPage(() => import('../tickets/own-tickets-page.js')),
  '/waitlist': lazyPage(() => import('../waitlist/waitlist-page.js')),
  '/draws': lazyPage(() => import('../draws/draws-page.js')),
  '/notices': lazyPage(() => import('../notices/notices-page.js')),
  '/account': lazyPage(() => import('../account/profile-page.js')),
  '/passengers': lazyPage(() => import('../passengers/passengers-page.js')),
} satisfies Pages;

const StaffArea = lazyPage(() => import('../staff/staff-area.js'));

export function Routes(): ReactNode {
  return (
    <Switch>
      {Object.entries(OPEN_PAGES).map(([path, Page]) => (
        <Route key={path} path={path}>
          <Page />
        </Route>
      ))}
      {Object.entries(ACCOUNT_PAGES).map(([path, Page]) => (
        <Route key={path} path={path}>
          <SignedIn>{(profile) => <Page profile={profile} />}</SignedIn>
        </Route>
      ))}
      <Route path="/staff" nest>
        <SignedIn>
          {(profile) =>
            profile.role === 'passenger' ? <NotFoundPage /> : <StaffArea profile={profile} />
          }
        </SignedIn>
      </Route>
      <Route component={NotFoundPage} />
    </Switch>
  );
}
