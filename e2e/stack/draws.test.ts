import pLimit from 'p-limit';
import { drawApi, groupBy } from '#contracts';
import { signInAs } from '../support/accounts.js';
import { newBuyers, type Buyer } from '../support/buyers.js';
import { runSql } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { useRailhead } from '../support/railhead.js';

const railhead = useRailhead({ replicas: { user: 2 } });

const ENTRANTS = 3200;

let buyers: Buyer[];
let operator: Buyer;
beforeAll(async () => {
  buyers = await newBuyers(railhead, ENTRANTS);
  operator = await signInAs(railhead, 'operator');
});

const openDraw = async () =>
  (await operator.call(drawApi.openDraw, { body: { name: 'Test draw' } })).id;

/** A buyer who gets no answer asks again. */
function enterAll(id: string, entrants: Buyer[], before?: (index: number) => unknown) {
  return pLimit(64).map(entrants, async (buyer, index) => {
    await before?.(index);
    return (await eventually(() => buyer.call(drawApi.enterDraw, { params: { id } }))).number;
  });
}

/** How many numbers have one holder, how many have two, and so on. */
function spread(numbers: string[]) {
  const holders = groupBy(numbers, (number) => number).values();
  const byCount = groupBy(holders, ({ length }) => length);
  return Object.fromEntries([...byCount].map(([count, { length }]) => [count, length]));
}

it('spreads 3,200 entrants evenly over two replicas, one killed part-way', async () => {
  const id = await openDraw();
  const victim = railhead.stack!.processes.find(({ service }) => service === 'user')!.process;
  const numbers = await enterAll(id, buyers, (index) => index === 1500 && victim.kill());
  await victim.restart();

  expect(spread(numbers)).toEqual({ 3: 800, 4: 200 });
  expect(await enterAll(id, buyers.slice(1400, 1600))).toEqual(numbers.slice(1400, 1600));
  const closed = await operator.call(drawApi.closeDraw, { params: { id } });
  expect(closed.entrants).toBe(ENTRANTS);
}, 240_000);

it('control: repeats numbers if the position is read before the draw is locked', async () => {
  // A stable function sees the database as it was when its statement began.
  await runSql(
    railhead,
    'user',
    `
    CREATE FUNCTION "user".stale_position() RETURNS trigger STABLE LANGUAGE plpgsql AS $$
    BEGIN
      SELECT numbers[entrants % size + 1] INTO NEW.number FROM "user".draws WHERE id = NEW.draw_id;
      RETURN NEW;
    END $$;
    CREATE TRIGGER guard_off BEFORE INSERT ON "user".draw_entries
    FOR EACH ROW EXECUTE FUNCTION "user".stale_position()`,
  );

  const id = await openDraw();
  const inTurn: string[] = [];
  for (const buyer of buyers.slice(0, 10)) inTurn.push(...(await enterAll(id, [buyer])));
  expect(spread(inTurn)).toEqual({ 1: 10 });
  expect(spread(await enterAll(id, buyers.slice(10, 610)))).not.toEqual({ 1: 600 });
}, 120_000);
