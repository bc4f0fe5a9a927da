import { issuedTicketApi, noticeApi, orderApi, passengerApi, payApi, refundApi } from '#contracts';
import { runApi, sandboxApi, ticketChangeApi, waitlistApi, type Order } from '#contracts';
import { itemAt } from '#timetable';
import { until } from '../load/measure.js';
import { tripOn } from './network.js';
import { book, BUSY_DAY, FREE_DAY, type Scene } from './scene.js';
import { newPerson } from './walk-accounts.js';

/** The regular's reads, then an order from booking to refund. */
export async function walkOrder({ regular, clerk, train }: Scene): Promise<void> {
  const { user } = regular;
  const { total } = await user.call(orderApi.listOrders, { query: {} });
  await user.call(orderApi.listOrders, { query: { page: Math.ceil(total / 20) } }, 'last page');
  await user.call(issuedTicketApi.listOwnTickets, { query: {} });
  await user.call(noticeApi.listNotices, { query: {} });

  const trip = tripOn(train, FREE_DAY);
  const unwanted = await book(regular, trip);
  const checkout = await user.openCheckout(payApi.payOrder, unwanted.id);
  await user.call(sandboxApi.showSandboxCashier, checkout);
  await user.call(sandboxApi.declineInSandbox, checkout);
  await user.call(orderApi.cancelOrder, { params: { id: unwanted.id } });

  const order = await book(regular, trip);
  const params = { id: order.id };
  const ticketId = firstTicketId(order);
  await user.pay(payApi.payOrder, order.id);
  await user.call(orderApi.getOrder, { params });
  const { payments } = await user.call(payApi.listPayments, { params });
  await user.call(payApi.getPayment, { params: { id: itemAt(payments, 0).id } });
  const { code } = await user.call(issuedTicketApi.getBoardingCode, { params: { id: ticketId } });
  await clerk.call(issuedTicketApi.checkBoarding, { body: { runId: trip.runId, code } });

  const upgrade = { params, body: { ...trip, tickets: [{ ticketId, seatClass: 'first' }] } };
  await user.call(ticketChangeApi.quoteChange, upgrade);
  const change = { params: { id: (await user.call(ticketChangeApi.changeTickets, upgrade)).id } };
  await user.openCheckout(payApi.payChange, change.params.id);
  await user.call(ticketChangeApi.getChange, change);
  await user.call(ticketChangeApi.listChanges, { params });
  await user.call(ticketChangeApi.cancelChange, change);

  const refund = { params, body: { ticketIds: [ticketId] } };
  await user.call(refundApi.quoteRefund, refund);
  await user.call(refundApi.refundTickets, refund);
}

/** A cash sale, which is then revoked and paid back. */
export async function walkWindow({ clerk, operator, train }: Scene): Promise<void> {
  const person = newPerson();
  const passenger = await clerk.call(passengerApi.addPassenger, { body: person });
  const order = await book({ user: clerk, passengerIds: [passenger.id] }, tripOn(train, FREE_DAY));
  const params = { id: order.id };
  await clerk.call(payApi.payOrder, { params, body: { provider: 'cash' } }, 'cash');
  const body = { document: person.document };
  await clerk.call(issuedTicketApi.findTickets, { body, query: {} });
  await operator.call(refundApi.revokeTicket, { params: { id: firstTicketId(order) }, body });
  const due = { id: '' };
  await until(async () => {
    const { refunds } = await operator.call(payApi.listPendingRefunds, {
      query: { provider: 'cash' },
    });
    return Boolean((due.id = refunds[0]?.id ?? ''));
  });
  await operator.beRefused(payApi.retryRefund, { params: due }, 'refund_not_pending');
  await clerk.call(payApi.payOutRefund, { params: due });
}

/** The regular joins the end of the line and leaves it. Then the line is offered a whole seat. */
export async function walkWaitlist({ regular, operator, train, blockIds }: Scene): Promise<void> {
  const { user, passengerIds } = regular;
  const trip = tripOn(train, BUSY_DAY);
  const body = { passengerIds, choices: [{ ...trip, seatClass: 'first' }] };
  const params = { id: (await user.call(waitlistApi.joinWaitlist, { body })).id };
  const checkout = await user.openCheckout(payApi.payWaitlistRequest, params.id);
  await user.call(sandboxApi.payInSandbox, checkout, 'joining a line');
  await user.call(waitlistApi.getWaitlistRequest, { params });
  await user.call(waitlistApi.listWaitlistRequests, { query: {} });
  await user.call(waitlistApi.withdrawWaitlistRequest, { params });
  const block = { params: { runId: trip.runId, id: String(blockIds.pop()) } };
  await operator.call(runApi.unblockSeats, block, 'serving a line');
}

function firstTicketId({ tickets }: Order): string {
  return itemAt(tickets, 0).id;
}
