import { lazy, type ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import { SignedIn } from '../account/session.js';
import { NotFoundPage } from './not-found-page.js';

const SignInPage = lazy(() => import('../account/sign-in-page.js'));
const TermsPage = lazy(() => import('./terms-page.js'));
const StaffArea = lazy(() => import('../staff/staff-area.js'));

export function Routes(): ReactNode {
  return (
    <Switch>
      <Route path="/sign-in" component={SignInPage} />
      <Route path="/terms" component={TermsPage} />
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
