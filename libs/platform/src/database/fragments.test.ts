import fc from 'fast-check';
import sql from 'sql-template-tag';
import { DataSource } from 'typeorm';
import { Log } from '../log.js';
import { Database } from './database.js';
import { EmbeddedDatabase } from './embedded-database.js';
import { rows } from './fragments.js';

test('a batch of rows reaches the database as it was, whatever its text holds', async () => {
  const embedded = await EmbeddedDatabase.open(undefined, new Log('test', 'silent'));
  const database = new Database(
    await new DataSource({ type: 'postgres', ...embedded.connection }).initialize(),
  );
  const text = fc.string({ unit: fc.constantFrom(...'a北𠮷"\'\\,{} \n', 'NULL') });
  const row = fc.record({
    id: fc.option(fc.uuid()),
    count: fc.option(fc.integer()),
    isPaid: fc.option(fc.boolean()),
    name: fc.option(text),
    facts: fc.record({ note: text }),
  });
  const columns = 'given (id uuid, count int, "isPaid" boolean, name text, facts json)';
  await fc.assert(
    fc.asyncProperty(fc.array(row), async (given) => {
      expect(await database.query(sql`SELECT * FROM ${rows(given, columns)}`)).toEqual(given);
    }),
    { seed: 1, numRuns: 50 },
  );
  await embedded.close();
});
