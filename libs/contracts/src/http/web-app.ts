/**
 * The web app sends this with every call, and only then is its session cookie read. A page of
 * another origin can't send it, since the gateway grants no cross-origin request.
 */
export const WEB_APP_HEADER = 'x-railhead-web';

export type PassengerPage =
  | ('/' | '/trains' | '/book' | '/book/waitlist' | '/book/change' | '/terms')
  | ('/sign-in' | '/register' | '/reset-password' | '/verify-email' | '/account' | '/passengers')
  | ('/orders' | '/orders/:id' | '/tickets' | '/waitlist' | '/draws' | '/notices');

/** Each of these also has a page for one item. */
export type StaffSectionWithItems = 'runs' | 'orders';
export type StaffSection =
  | StaffSectionWithItems
  | ('window' | 'takings' | 'boarding' | 'verify' | 'recovery')
  | ('import' | 'draws' | 'access' | 'log');

/** The web app can route no other page, and the benchmark must time them all. */
export type WebPage =
  PassengerPage | `/staff/${StaffSection}` | `/staff/${StaffSectionWithItems}/:id`;
