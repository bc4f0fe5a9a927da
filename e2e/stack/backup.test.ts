import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { issuedTicketApi, MINUTE, orderApi, passengerApi, type Order } from '#contracts';
import { DataFolder, startServers, type Servers } from '#stack';
import { addPassenger, signIn, signInAs, signUp } from '../support/accounts.js';
import { g71, newBuyer, newBuyers, type Buyer } from '../support/buyers.js';
import { ByTheManual, documented } from '../support/by-the-manual.js';
import { eventually } from '../support/eventually.js';
import { buy, byId, readOrder, refund, untilReturned, untilStatus } from '../support/orders.js';
import { pay } from '../support/payments.js';
import { sharedKafka } from '../support/shared-kafka.js';

// One installation's life, in order: each test starts where the one before it ended.
const site = new ByTheManual();
const { railhead } = site;
const CLEAN = /^Orders checked: \d+\. Breaches: 0\.$/;
const newKey = () => randomBytes(32).toString('hex');
const keysOf = async (data: string) =>
  (await new DataFolder(site.path(data)).requireInstallation()).secrets;

let servers: Promise<Servers>;
let owner: Awaited<ReturnType<typeof signUp>>;
let paid: Order;
let unpaid: Order;
let code: string;
let acknowledged: Sale[];

beforeAll(async () => {
  const onProgress = () => undefined;
  servers = startServers({ folder: site.path('servers'), kafka: sharedKafka(), onProgress });
  await site.prepare();
  await Promise.all([servers, site.startStandalone('live')]);
}, 300_000);

afterAll(async () => {
  await site.stop();
  await (await servers).stop();
  await railhead.stop();
});

interface Sale {
  order: Order;
  isPaid: boolean;
}

/** Three buyers at a time book, and try to pay, until told to stop. */
async function startTraffic() {
  const buyers = await newBuyers(railhead, 900);
  const sales: Sale[] = [];
  const workers = [11, 12, 13].map(async (day) => {
    for (let buyer = buyers.pop(); buyer; buyer = buyers.pop()) {
      const sale = { order: await buyer.book({ runId: g71(day) }), isPaid: false };
      sales.push(sale);
      await pay(buyer, sale.order.id).then(
        () => (sale.isPaid = true),
        () => undefined,
      );
      await sleep(150);
    }
  });
  return {
    /** Waits for this many further sales, and answers with all so far. */
    async more(count: number) {
      const wanted = sales.length + count;
      await eventually(() => expect(sales.length).toBeGreaterThanOrEqual(wanted));
      return sales.map((sale) => ({ ...sale }));
    },
    async stop() {
      buyers.length = 0;
      await Promise.all(workers);
      return sales;
    },
  };
}

async function expectKept(sales: Sale[]) {
  const clerk = await signInAs(railhead, 'clerk');
  for (const { order, isPaid } of sales) {
    const kept = await eventually(() => readOrder(clerk, order));
    expect(kept.tickets[0]!.seats).toEqual(order.tickets[0]!.seats);
    if (isPaid) expect(kept.status).toBe('paid');
  }
}

const codeOf = async ({ tickets }: Order) =>
  (await owner.call(issuedTicketApi.getBoardingCode, byId(tickets[0]!))).code;

async function logInAgain() {
  expect(await owner.outcome(orderApi.getOrder, byId(paid))).toBe('unauthenticated');
  owner.token = (await signIn(railhead, owner.details.username)).token;
}

/** The document decrypts, its ticket boards, and the same person can't be sold a clashing trip. */
async function expectKeysWork() {
  const edit = { params: { id: owner.passengerIds[0]! }, body: { category: 'adult' as const } };
  await owner.call(passengerApi.editPassenger, edit);
  const conductor = await signInAs(railhead, 'conductor');
  const body = { runId: g71(10), code };
  expect(await conductor.call(issuedTicketApi.checkBoarding, { body })).toMatchObject({
    valid: true,
  });
  const friend: Buyer = await newBuyer(railhead);
  await addPassenger(friend, owner.details.document as any);
  expect(await friend.tryBook()).toBe('trip_conflict');
}

test('a standalone server is backed up while it sells, to a private file', async () => {
  owner = await signUp(railhead);
  paid = await buy(owner);
  unpaid = await owner.book({ runId: g71(14) });
  code = await codeOf(paid);
  const traffic = await startTraffic();
  acknowledged = await traffic.more(9);
  await site.run(documented('--data live'));
  expect((await traffic.stop()).filter(({ isPaid }) => !isPaid)).toEqual([]);

  expect(statSync(site.path('railhead.tar.gz')).mode & 0o777).toBe(0o600);
  expect(await site.refusal(documented('--data live'))).toContain('already exists');
  expect(await site.refusal('railhead keys rotate --data live')).toContain('Stop the server');
  await site.stop();
});

test('a restore refuses existing data, a damaged file and one without keys', async () => {
  const keys = await keysOf('live');
  expect(await site.refusal('railhead restore railhead.tar.gz --data live')).toContain(
    'already holds an installation',
  );
  expect(await keysOf('live')).toEqual(keys);

  const bytes = readFileSync(site.path('railhead.tar.gz'));
  writeFileSync(site.path('cut'), bytes.subarray(0, -4));
  bytes[bytes.length - 6]! ^= 1;
  writeFileSync(site.path('altered'), bytes);
  await site.run('tar czf keyless -C live database/PG_VERSION');
  const faults = { cut: 'damaged', altered: 'damaged', keyless: 'no installation.json' };
  for (const [file, fault] of Object.entries(faults)) {
    expect(await site.refusal(`railhead restore ${file} --data restored`)).toContain(fault);
    expect(readdirSync(site.path('restored'))).toEqual(['lock']);
  }
});

test('the restored server has every acknowledged order, also under new keys', async () => {
  await site.run(documented('.tar.gz --data restored'));
  await site.run(documented('rotate --data restored'));
  await site.startStandalone('restored');
  railhead.variables.RAILHEAD_INTERNAL_KEY = (await keysOf('live')).RAILHEAD_INTERNAL_KEY!;
  expect(await site.run(documented('audit --data restored'))).toMatch(CLEAN);
  await expectKept(acknowledged);
  await logInAgain();
  await expectKeysWork();

  expect(await site.run(documented('retire --data restored'))).toMatch(/again: [1-9]\d\d/);
  const [before, after] = [await keysOf('live'), await keysOf('restored')];
  expect(Object.keys(after).filter((name) => after[name]!.includes(before[name]!))).toEqual([
    'RAILHEAD_FINGERPRINT_KEY',
    'RAILHEAD_DEMO_PASSWORD',
  ]);
  code = await codeOf(paid);
  await site.stop();
});

test('it moves to services once, and only with its own keys', async () => {
  await site.useServices(await servers, await keysOf('restored'));
  const move = documented('move --data restored');
  expect(await site.refusal(move, { RAILHEAD_DOCUMENT_KEY: newKey() })).toContain(
    'Set RAILHEAD_DOCUMENT_KEY',
  );
  await site.run(move);
  expect(await site.refusal('railhead move --data live', await keysOf('live'))).toContain(
    'has been used',
  );
  expect(await site.refusal('railhead start --demo --data restored')).toContain('has been moved');
});

const documentKey = newKey();

test('sessions, documents and orders go on as services, in the middle of a rotation', async () => {
  const old = railhead.variables;
  site.set({ RAILHEAD_DOCUMENT_KEY: `${documentKey},${old.RAILHEAD_DOCUMENT_KEY}` });
  for (const name of ['RAILHEAD_INTERNAL_KEY', 'RAILHEAD_TOKEN_SECRET', 'RAILHEAD_SIGNING_KEY']) {
    site.set({ [name]: `${newKey()},${old[name]}` });
  }
  await site.startServices();
  await expectKept(acknowledged);
  await expectKeysWork();
  await pay(owner, unpaid.id);
  const { amount } = await refund(owner, await readOrder(owner, unpaid));
  await untilReturned(owner, unpaid, amount);
  expect(await site.run('railhead audit')).toMatch(CLEAN);
});

let lost: Order;

test('PostgreSQL is dumped under traffic, while Kafka has events that nobody has read', async () => {
  const traffic = await startTraffic();
  const retire = documented('keys retire');
  const unheardOf = { RAILHEAD_DOCUMENT_KEY: `${newKey()},${documentKey}` };
  expect(await site.refusal(retire, unheardOf)).toContain('another first key');
  expect(await site.run(retire)).toMatch(/again: [1-9]/);
  await site.running.get('order')!.stop();
  acknowledged = (await traffic.more(15)).slice(-24);
  await site.run(documented('railhead.dump railhead)'));
  lost = await (await newBuyer(railhead)).book();
  await traffic.more(9);
  await traffic.stop();
  expect(statSync(site.path('railhead.dump')).mode & 0o777).toBe(0o600);
  expect(await site.refusal(documented('recover'))).toContain('Stop every service first');
  await site.stop();
});

test('services refuse a restored database until it is recovered, and the wrong keys', async () => {
  const restore = documented('railhead_restored railhead.dump');
  await site.run(documented('createdb railhead_restored'));
  await site.run('head -c -100 railhead.dump > cut.dump');
  await site.refusal(restore.replace('railhead.dump', 'cut.dump'));
  await site.run(restore);
  expect(await site.refusal(restore)).toContain('already exists');

  site.useDatabase('railhead_restored');
  site.set({ RAILHEAD_DOCUMENT_KEY: documentKey, RAILHEAD_TOKEN_SECRET: newKey() });
  expect(await site.refusal('railhead serve order')).toContain('Run: railhead recover');
  await site.run(documented('recover'));
  await Promise.all(
    ['RAILHEAD_DOCUMENT_KEY', 'RAILHEAD_FINGERPRINT_KEY'].map(async (name) =>
      expect(await site.refusal('railhead serve user', { [name]: newKey() })).toContain(name),
    ),
  );
});

test('no order in the dump is left half made, and none from after it comes back', async () => {
  railhead.clock.advance(MINUTE);
  await site.startServices();
  // First, since reading an order would make the order service fetch it.
  expect(await site.run('railhead audit')).toMatch(CLEAN);
  await expectKept(acknowledged);
  await logInAgain();
  await expectKeysWork();

  railhead.clock.advance(60 * MINUTE);
  const clerk = await signInAs(railhead, 'clerk');
  await untilStatus(clerk, acknowledged.at(-1)!.order, 'expired');
  expect(await clerk.outcome(orderApi.getOrder, byId(lost))).toBe('not_found');
  expect(railhead.logs().match(/.*"level":"error".*/g) ?? []).toEqual([]);
});
