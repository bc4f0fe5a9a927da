import { Settings, type Environment } from '../settings.js';
import { kafkaConfig } from './kafka-config.js';

const URL = 'http://127.0.0.1:1';
const LOGIN = {
  RAILHEAD_KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512',
  RAILHEAD_KAFKA_USERNAME: 'railhead',
  RAILHEAD_KAFKA_PASSWORD: 'test password',
};

const configWith = (environment: Environment) =>
  kafkaConfig(
    new Settings({
      RAILHEAD_INTERNAL_KEY: 'k'.repeat(32),
      RAILHEAD_TICKET_URL: URL,
      RAILHEAD_ORDER_URL: URL,
      RAILHEAD_PAY_URL: URL,
      RAILHEAD_USER_URL: URL,
      RAILHEAD_KAFKA_BROKERS: '127.0.0.1:1',
      ...environment,
    }),
  );

test('a login brings TLS with it, unless that is switched off', () => {
  expect(configWith({})).toMatchObject({ ssl: false, sasl: undefined });
  expect(configWith(LOGIN)).toMatchObject({ ssl: true, sasl: { mechanism: 'scram-sha-512' } });
  expect(configWith({ ...LOGIN, RAILHEAD_KAFKA_TLS: 'false' }).ssl).toBe(false);
});

test.each(Object.keys(LOGIN))('a login without %s is refused by name', (name) => {
  expect(() => configWith({ ...LOGIN, [name]: '' })).toThrow(`${name} is required`);
});
