import { randomUUID } from 'node:crypto';
import { drawApi, importApi, issuedTicketApi, PUBLIC_ROUTES, runApi, staffApi } from '#contracts';
import { waitlistApi, type CallArguments, type Endpoint, type Role } from '#contracts';
import { addPassenger, PASSWORD, registration, residentId, signInAs, signUp } from './accounts.js';
import { g71, newBuyer } from './buyers.js';
import { eventually } from './eventually.js';
import { buy, byId, change, changeOf, refund, refundOf } from './orders.js';
import { moneyOf, startPayment } from './payments.js';
import type { Railhead } from './railhead.js';
import { between, shrinkG71 } from './small-train.js';

export interface Sample {
  name: string;
  endpoint: Endpoint;
  call: CallArguments;
}

/** An operator file under which a class sells out at once, and no rate limit hides an answer. */
export function forSampleCalls(file: any) {
  shrinkG71(file);
  // The sample booking changes to the next day's G71.
  file.rules.transfers = { maxWaitHours: 48 };
  const most = 1_000_000;
  file.rules.rateLimits = {
    accountPerSecond: most,
    addressPerSecond: most,
    failedLogins: most,
    registrationsPerHour: most,
  };
}

/** One account with one of everything that an account can have, and the staff's own objects. */
async function makeObjects(railhead: Railhead) {
  const owner = await signUp(railhead);
  const operator = await signInAs(railhead, 'operator');
  const agent = await signInAs(railhead, 'agent');
  const passenger = await addPassenger(owner);
  const order = await buy(owner, {
    passengers: [{ passengerId: owner.passengerIds[1]!, seatClass: 'second' }],
  });
  const changed = await buy(owner, { runId: g71(11) });
  const pendingChange = await change(owner, changed, { seatClass: 'first' });

  await buy(await newBuyer(railhead), { runId: g71(12), seatClass: 'business' });
  const choice = { runId: g71(12), ...between(0, 17), seatClass: 'business' };
  const application = { passengerIds: [passenger.id], choices: [choice] };
  const request = await owner.call(waitlistApi.joinWaitlist, { body: application });

  await addPassenger(agent);
  const inCash = await agent.book({ runId: g71(13) });
  await startPayment(agent, inCash.id, { provider: 'cash' });
  await refund(agent, inCash);

  const seats = [{ carriage: '03', seat: '01A' }];
  const draw = await operator.call(drawApi.openDraw, { body: { name: 'Test draw' } });
  return {
    owner,
    passenger,
    order,
    pendingChange,
    application,
    request,
    seats,
    draw,
    number: (await owner.call(drawApi.enterDraw, byId(draw))).number,
    code: (await owner.call(issuedTicketApi.getBoardingCode, byId(order.tickets[0]!))).code,
    payment: await startPayment(owner, request.id, { purpose: 'waitlist' }),
    cashRefund: await eventually(async () => {
      const { refunds } = await moneyOf(agent, inCash.id);
      expect(refunds).toHaveLength(1);
      return refunds[0]!;
    }),
    block: await operator.call(runApi.blockSeats, { params: { runId: g71(14) }, body: { seats } }),
    operatorFile: await operator.call(importApi.getOperatorFile),
    upload: await operator.call(importApi.startImport),
    staff: await operator.call(staffApi.createStaff, {
      body: { username: 'spare', role: 'clerk' },
    }),
    client: await operator.call(staffApi.registerClient, {
      body: { name: 'Test', channel: 'web' },
    }),
  };
}
type Objects = Awaited<ReturnType<typeof makeObjects>>;

/** A parameter is known by the part of the path before it. */
function parameters(objects: Objects): Record<string, string> {
  return {
    passengers: objects.passenger.id,
    orders: objects.order.id,
    tickets: objects.order.tickets[0]!.id,
    changes: objects.pendingChange.id,
    waitlist: objects.request.id,
    payments: objects.payment.id,
    checkouts: objects.payment.checkoutUrl!.split('/').at(-1)!,
    'pending-refunds': objects.cashRefund.id,
    'payment-notifications': 'sandbox',
    draws: objects.draw.id,
    numbers: objects.number,
    runs: g71(14),
    blocks: objects.block.id,
    imports: objects.upload.id,
    staff: objects.staff.id,
    clients: objects.client.id,
    'dead-letters': 'order',
    // No request can make a dead letter.
    ':service': randomUUID(),
  };
}

function inputs({ owner, order, application, seats, code, client, operatorFile }: Objects) {
  const { username, realName, document, phone, email } = owner.details;
  const password = PASSWORD;
  const person = { realName: 'Test Other', document: residentId(), birthDate: '1990-01-01', phone };
  const search = { from: 'BXP', to: 'IOQ', date: '2030-06-10' };
  const days = { query: { from: '2030-06-01', to: '2030-06-30' } };
  const preferences = { letters: ['A0'], carriage: '03', seats };
  const connections = [{ runId: g71(9), ...between(10, 17), seatClass: 'second' }];
  const sandbox = { body: { provider: 'sandbox' } };
  const newTrip = { body: changeOf(order, { runId: g71(9), preferences }).body };
  return {
    register: { body: registration() },
    checkUsername: { query: { username } },
    logIn: { body: { login: username, password, clientKey: client.key } },
    editProfile: { body: { password, phone, email } },
    changePassword: { body: { password, newPassword: password } },
    deleteAccount: { body: { password: 'not the password' } },
    verifyEmail: { body: { token: 'no link was sent' } },
    requestPasswordReset: { body: { email } },
    resetPassword: { body: { token: 'no link was sent', newPassword: password } },
    addPassenger: { body: person },
    editPassenger: { body: { ...person, document: residentId() } },
    verifyDocument: { body: { login: username, realName, document } },
    createStaff: { body: { username: 'another', role: 'agent' } },
    editStaff: { body: { disabled: true } },
    registerClient: { body: { name: 'Another', channel: 'mobile' } },
    openDraw: { body: { name: 'Another', size: 10 } },
    searchTrains: { query: search },
    searchJourneys: { query: search },
    getSeatMap: { query: { ...between(0, 17), seatClass: 'second' } },
    uploadFeed: { bytes: Buffer.from('not a feed') },
    uploadOperatorFile: { bytes: Buffer.from(operatorFile) },
    book: { body: owner.booking({ runId: g71(8), ...between(0, 10), preferences, connections }) },
    joinWaitlist: { body: application },
    quoteRefund: refundOf(order),
    refundTickets: refundOf(order),
    revokeTicket: { body: { document } },
    quoteChange: newTrip,
    changeTickets: newTrip,
    findTickets: { body: { document } },
    checkBoarding: { body: { runId: g71(10), code } },
    payOrder: sandbox,
    payChange: sandbox,
    payWaitlistRequest: sandbox,
    receiveNotification: { bytes: Buffer.from('{}') },
    getDailyTotals: days,
    exportLedger: days,
    listRuns: { query: { date: search.date } },
    setSales: { body: { status: 'open' } },
    blockSeats: { body: { ...between(0, 17), seats: [{ carriage: '03', seat: '02A' }] } },
  } as Record<string, CallArguments>;
}

function paramsOf({ url }: Endpoint, known: Record<string, string>) {
  const found = [...url.matchAll(/(?<=\/([^/]+)\/):(\w+)/g)].map(([, before, name]) => {
    if (known[before!]) return [name, known[before!]];
    throw new Error(`Add a real object for ${url} to sample-calls.ts`);
  });
  return Object.fromEntries(found);
}

/** A well-formed call of every route, about real objects. Throws if a route lacks one. */
export async function sampleCalls(railhead: Railhead) {
  const objects = await makeObjects(railhead);
  const { owner, order, pendingChange, request, payment } = objects;
  const [known, given] = [parameters(objects), inputs(objects)];
  const samples = PUBLIC_ROUTES.map(({ name, endpoint }): Sample => {
    const call = { query: {}, ...given[name], params: paramsOf(endpoint, known) };
    for (const part of ['query', 'body'] as const) {
      if (endpoint[part]?.safeParse(call[part]).success === false) {
        throw new Error(`Add a valid ${part} for ${name} to sample-calls.ts`);
      }
    }
    return { name, endpoint, call };
  });
  const owned = [order, ...order.tickets, pendingChange, request, payment];
  return { samples, owner, ownedIds: [...owner.passengerIds, ...owned.map(({ id }) => id)] };
}

export function admits({ access }: Endpoint, role: Role) {
  return typeof access !== 'object' || access.includes(role);
}
