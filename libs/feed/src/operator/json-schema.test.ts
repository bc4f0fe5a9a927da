import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { z } from 'zod';
import { operatorSchema } from '#contracts';

const PUBLISHED = new URL('../../../../docs/operator-file.schema.json', import.meta.url);
const schema = z.toJSONSchema(operatorSchema, { io: 'input' });

it('is published as it stands (UPDATE_SCHEMA=1 rewrites it)', async () => {
  if (process.env.UPDATE_SCHEMA) {
    const options = { ...(await resolveConfig(PUBLISHED)), parser: 'json' };
    writeFileSync(PUBLISHED, await format(JSON.stringify(schema), options));
  }
  expect(JSON.parse(readFileSync(PUBLISHED, 'utf8'))).toEqual(JSON.parse(JSON.stringify(schema)));
});

function undescribed(node: any): string[] {
  if (typeof node !== 'object' || node === null) return [];
  const own = Object.keys(node.properties ?? {}).filter((key) => !node.properties[key].description);
  return [...own, ...Object.values(node).flatMap(undescribed)];
}

it('describes every setting', () => {
  expect(undescribed(schema)).toEqual([]);
});
