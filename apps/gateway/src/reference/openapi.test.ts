import { Validator } from '@seriousme/openapi-schema-validator';
import { PUBLIC_ROUTES } from '#contracts';
import { describeApi } from './openapi.js';

const document = JSON.parse(JSON.stringify(describeApi()));
const operations = Object.entries<object>(document.paths).flatMap(([path, item]) =>
  Object.entries<any>(item).map(([method, operation]) => ({ path, method, ...operation })),
);

it('is valid OpenAPI 3.1', async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
});

it('has one operation for each route, under a name of its own', () => {
  const names = PUBLIC_ROUTES.map(({ name }) => name).sort();
  expect(operations.map(({ operationId }) => operationId).sort()).toEqual(names);
  expect([...new Set(names)]).toEqual(names);
});

it('declares every parameter of each path', () => {
  for (const { path, parameters = [] } of operations) {
    const declared = parameters.filter((each: any) => each.in === 'path');
    expect(declared.map(({ name }: any) => `{${name}}`)).toEqual(path.match(/{\w+}/g) ?? []);
  }
});

it("states a booking's token, key and refusals", () => {
  expect(document.paths['/api/v1/orders'].post).toMatchObject({
    security: [{ accessToken: [] }],
    parameters: [{ in: 'header', name: 'Idempotency-Key', required: true }],
    responses: { 201: {}, 401: {}, 409: { description: expect.stringContaining('sold_out') } },
  });
});
