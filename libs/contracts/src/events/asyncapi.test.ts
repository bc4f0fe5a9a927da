import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { z } from 'zod';
import * as contracts from '../index.js';
import type { Topic } from './topic.js';

const ROOT = new URL('../../../../', import.meta.url);
const PUBLISHED = new URL('docs/asyncapi.json', ROOT);

const topics = Object.values<any>(contracts)
  .filter((each): each is Topic => each?.schema instanceof z.ZodType && 'summary' in each)
  .sort((one, other) => one.name.localeCompare(other.name));

const byTopic = (describe: (topic: Topic) => object) =>
  Object.fromEntries(topics.map((topic) => [topic.name, describe(topic)]));

/** Named schemas are written out in place, since a `$ref` in a payload would point from the root. */
function payloadOf({ schema }: Topic) {
  const { $schema, definitions, ...payload } = z.toJSONSchema(schema, { target: 'draft-7' }) as any;
  const inline = (_: string, node: any): any => {
    if (!node?.$ref) return node;
    const { $ref, ...beside } = node;
    const { id, ...named } = definitions[$ref.split('/').at(-1)];
    return { ...named, ...beside };
  };
  // Fields may be added, so a consumer must not refuse one that it doesn't know.
  const open = (key: string, node: unknown) =>
    key === 'additionalProperties' && node === false ? undefined : node;
  return JSON.parse(JSON.stringify(payload, inline), open);
}

const document = {
  asyncapi: '3.0.0',
  info: {
    title: 'Railhead events',
    version: '1',
    description: 'Any event may arrive twice, and in any order. Messages have no key.',
  },
  defaultContentType: 'application/json',
  servers: {
    kafka: {
      host: '{broker}',
      protocol: 'kafka',
      variables: { broker: { default: '127.0.0.1:9092' } },
    },
  },
  channels: byTopic((topic) => ({
    address: `{namespace}.${topic.name}`,
    summary: topic.summary,
    parameters: { namespace: { description: 'RAILHEAD_NAMESPACE', default: 'railhead' } },
    messages: { [topic.name]: { payload: payloadOf(topic) } },
  })),
  operations: byTopic(({ name }) => ({ action: 'send', channel: { $ref: `#/channels/${name}` } })),
};

it('is published as it stands (UPDATE_SCHEMA=1 rewrites it)', async () => {
  if (process.env.UPDATE_SCHEMA) {
    const options = { ...(await resolveConfig(PUBLISHED)), parser: 'json' };
    writeFileSync(PUBLISHED, await format(JSON.stringify(document), options));
  }
  expect(JSON.parse(readFileSync(PUBLISHED, 'utf8'))).toEqual(document);
});

it('has every topic that the code defines, exported or not', () => {
  const sources = ['apps/', 'libs/'].flatMap((folder) =>
    readdirSync(new URL(folder, ROOT), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\/src\/.*(?<!\.test|\.fixture)\.ts$/.test(file))
      .map((file) => readFileSync(new URL(folder + file, ROOT), 'utf8')),
  );
  const defined = [...sources.join().matchAll(/defineTopic\({\s*name: '(.+?)'/g)];
  expect(Object.keys(document.channels)).toEqual(defined.map(([, name]) => name).sort());
});

it('has a line in the manual for every topic', () => {
  const manual = readFileSync(new URL('docs/events.md', ROOT), 'utf8');
  expect(topics.filter(({ name }) => !manual.includes(`| \`${name}\``))).toEqual([]);
});
