import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { deadLetters, MINUTE, oversightApi, runApi, staffActed, type Topic } from '#contracts';
import { newId } from '#platform';
import { signInAs } from '../support/accounts.js';
import { g71, newBuyer, type Buyer } from '../support/buyers.js';
import { runSql, stallOrders } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { buy, refund } from '../support/orders.js';
import { useRailhead } from '../support/railhead.js';

const EXAMPLE = fileURLToPath(new URL('../../dist/examples/follow-orders.js', import.meta.url));

// Dead letters are logged as errors.
const railhead = useRailhead({ auditAtEnd: false });
let operator: Buyer;

const kafka = () =>
  new Kafka({ brokers: [railhead.stack!.servers.kafka.broker], logLevel: logLevel.NOTHING });
const nameOf = ({ name }: Topic<any>) => `${railhead.variables.RAILHEAD_NAMESPACE}.${name}`;
const listed = async () => (await operator.call(oversightApi.listAllDeadLetters)).deadLetters;
const latestAction = async () =>
  (await operator.call(oversightApi.listActions, { query: { pageSize: 1 } })).actions[0];

const renameTable = (from: string, to: string) =>
  runSql(railhead, 'user', `ALTER TABLE "user".${from} RENAME TO ${to}`);

beforeAll(async () => {
  operator = await signInAs(railhead, 'operator');
});

test('the example consumer follows an order', async () => {
  const { RAILHEAD_KAFKA_BROKERS, RAILHEAD_NAMESPACE } = railhead.variables;
  const env = { RAILHEAD_KAFKA_BROKERS, RAILHEAD_NAMESPACE };
  const example = execa(process.execPath, [EXAMPLE], { env, reject: false, timeout: 100_000 });
  let printed = '';
  example.stdout.on('data', (chunk) => (printed += chunk));
  try {
    const buyer = await newBuyer(railhead);
    const order = await buy(buyer);
    await eventually(() => expect(printed).toContain(`Order ${order.id} is paid`), 60_000);
    await refund(buyer, order);
    await eventually(() => expect(printed).toContain(`Order ${order.id} is refunded`));
  } finally {
    example.kill();
    await example;
  }
});

test('an event that failed is handled by a retry once the fault is mended', async () => {
  await renameTable('staff_actions', 'mislaid');
  await operator.call(runApi.cancelRun, { params: { runId: g71(11) } });
  await eventually(async () => expect(await listed()).toHaveLength(2));
  await renameTable('mislaid', 'staff_actions');

  // The outcome first: the start that follows must not replace it.
  const isStart = ({ message }: { message: string }) => Number(message.includes('"started"'));
  for (const { service, id } of (await listed()).sort((a, b) => isStart(a) - isStart(b)))
    await operator.call(oversightApi.retryDeadLetter, { params: { service, id } });
  expect(await listed()).toEqual([]);
  const { actions } = await operator.call(oversightApi.listActions, { query: {} });
  expect(actions.filter(({ action }) => action === 'cancelRun')).toMatchObject([
    { outcome: 'done' },
  ]);
});

test('a malformed event is set aside and announced, and its partition goes on', async () => {
  const { username, ...earlier } = (await latestAction())!;
  const sound = { ...earlier, id: newId(), action: 'afterTheMalformed' };
  const producer = kafka().producer({ createPartitioner: Partitioners.DefaultPartitioner });
  await producer.connect();
  const messages = ['{not json', JSON.stringify(sound)].map((value) => ({ value, partition: 0 }));
  await producer.send({ topic: nameOf(staffActed), messages }).finally(() => producer.disconnect());

  await eventually(async () => {
    const { actions } = await operator.call(oversightApi.listActions, { query: {} });
    expect(actions).toContainEqual({ ...sound, username });
  });
  const [letter] = await listed();
  expect(letter).toMatchObject({ service: 'user', topic: staffActed.name, message: '{not json' });
  const params = { service: 'user' as const, id: letter!.id };
  expect(await operator.outcome(oversightApi.retryDeadLetter, { params })).toBe('event_unhandled');
  expect(await listed()).toEqual([letter]);

  const announced: unknown[] = [];
  const consumer = kafka().consumer({ groupId: 'test', maxWaitTimeInMs: 100 });
  try {
    await consumer.connect();
    await consumer.subscribe({ topic: nameOf(deadLetters), fromBeginning: true });
    await consumer.run({
      eachMessage: async ({ message }) => void announced.push(JSON.parse(`${message.value}`)),
    });
    await eventually(() => expect(announced).toContainEqual(letter));
  } finally {
    await consumer.disconnect();
  }
});

test('when Kafka loses every topic, they are made again and unhandled events are resent', async () => {
  const resume = await stallOrders(railhead);
  const { id } = await (await newBuyer(railhead)).book();
  await eventually(async () =>
    expect(await railhead.metric('order', 'consumer_lag_records')).toBeGreaterThan(0),
  );
  const admin = kafka().admin();
  await admin.connect();
  const ours = (topic: string) => topic.startsWith(`${railhead.variables.RAILHEAD_NAMESPACE}.`);
  const topics = (await admin.listTopics()).filter(ours);
  await admin.deleteTopics({ topics }).finally(() => admin.disconnect());
  await resume();

  // By SQL, since reading an order would make the order service fetch it.
  await eventually(async () => {
    const select = 'SELECT FROM "order".orders WHERE id = $1';
    expect(await runSql(railhead, 'order', select, [id])).toHaveLength(1);
  }, MINUTE);
});

test('the dead letters of the others are listed while a service is down', async () => {
  await railhead.stack!.processes.find(({ service }) => service === 'pay')!.process.kill();
  expect(await operator.call(oversightApi.listAllDeadLetters)).toMatchObject({
    deadLetters: [{ service: 'user' }],
    unreachable: ['pay'],
  });
});

test('a dead letter that can never be handled is discarded, once', async () => {
  const { service, id } = (await listed())[0]!;
  const discard = () =>
    operator.outcome(oversightApi.discardDeadLetter, { params: { service, id } });
  expect([await discard(), await discard()]).toEqual(['accepted', 'not_found']);
  expect(await listed()).toEqual([]);
});
