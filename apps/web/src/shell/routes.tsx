import { lazy, type ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import type { PassengerPage } from '#contracts';
import { SignedIn } from '../account/session.js';
import { HomePage } from '../search/home-page.js';
import { ResultsPage } from '../search/results-page.js';
import { NotFoundPage } from './not-found-page.js';

type Pages = Partial<Record<PassengerPage, unknown>>;

const OPEN_PAGES = {
  '/': HomePage,
  '/trains': ResultsPage,
  '/book': lazy(() => import('../booking/booking-page.js')),
  '/book/waitlist': lazy(() => import('../waitlist/join-page.js')),
  '/sign-in': lazy(() => import('../account/sign-in-page.js')),
  '/register': lazy(() => import('../account/register-page.js')),
  '/reset-password': lazy(() => import('../account/reset-password-page.js')),
  '/verify-email': lazy(() => import('../account/verify-email-page.js')),
  '/terms': lazy(() => import('./terms-page.js')),
} satisfies Pages;

const ACCOUNT_PAGES = {
  '/orders': lazy(() => import('../orders/orders-page.js')),
  '/orders/:id': lazy(() => import('../orders/order-page.js')),
  '/book/change': lazy(() => import('../orders/change-page.js')),
  '/tickets': lazy(() => import('../tickets/own-tickets-page.js')),
  '/waitlist': lazy(() => import('../waitlist/waitlist-page.js')),
  '/draws': lazy(() => import('../draws/draws-page.js')),
  '/notices': lazy(() => import('../notices/notices-page.js')),
  '/account': lazy(() => import('../account/profile-page.js')),
  '/passengers': lazy(() => import('../passengers/passengers-page.js')),
} satisfies Pages;

const StaffArea = lazy(() => import('../staff/staff-area.js'));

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
