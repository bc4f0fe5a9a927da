import type { Attempt, PaymentProvider, Report } from './provider.js';

/** Cash is settled by the request that records it, so one left pending was never confirmed. */
function unconfirmed({ id }: Attempt): Promise<Report> {
  return Promise.resolve({ paymentId: id, state: 'closed' });
}

export const cash: PaymentProvider = {
  concurrency: 500,
  open: () => Promise.resolve({ checkoutUrl: null, reference: null }),
  query: unconfirmed,
  close: unconfirmed,
  refund: () => Promise.resolve(),
  readNotification: () => undefined,
};
