import type { Endpoint } from './http/endpoint.js';
import {
  issuedTicketApi,
  manifestApi,
  orderApi,
  refundApi,
  ticketChangeApi,
} from './order/index.js';
import { ledgerApi, payApi, sandboxApi } from './pay/index.js';
import {
  bookingApi,
  importApi,
  journeyApi,
  operatorApi,
  runApi,
  searchApi,
  waitlistApi,
} from './ticket/index.js';
import {
  accountApi,
  drawApi,
  noticeApi,
  oversightApi,
  passengerApi,
  staffApi,
} from './user/index.js';

/** Each section of the API reference, with its calls. */
const SECTIONS: Record<string, Record<string, Endpoint>> = {
  Accounts: { ...accountApi, ...noticeApi },
  Passengers: passengerApi,
  Staff: staffApi,
  'Number draws': drawApi,
  Timetable: { ...searchApi, ...journeyApi },
  Imports: importApi,
  Booking: bookingApi,
  Waitlist: waitlistApi,
  Orders: orderApi,
  Refunds: refundApi,
  Changes: ticketChangeApi,
  'Tickets and boarding': issuedTicketApi,
  Payments: payApi,
  'Sandbox payments': sandboxApi,
  Ledger: ledgerApi,
  Runs: { ...runApi, ...manifestApi },
  Oversight: oversightApi,
  Operator: operatorApi,
};

export interface PublicRoute {
  section: string;
  name: string;
  endpoint: Endpoint;
}

/** Everything that the gateway routes. */
export const PUBLIC_ROUTES: readonly PublicRoute[] = Object.entries(SECTIONS).flatMap(
  ([section, api]) =>
    Object.entries(api)
      .filter(([, endpoint]) => endpoint.access !== 'internal')
      .map(([name, endpoint]) => ({ section, name, endpoint })),
);
