import kafkajs, { type KafkaConfig, type SASLOptions } from 'kafkajs';
import { z } from 'zod';
import { SECOND } from '#contracts';
import { listSetting, type Settings } from '../settings.js';

const kafkaSettings = {
  RAILHEAD_KAFKA_BROKERS: listSetting,
  RAILHEAD_KAFKA_TLS: z.stringbool().optional(),
  RAILHEAD_KAFKA_SASL_MECHANISM: z.string().optional(),
  RAILHEAD_KAFKA_USERNAME: z.string().optional(),
  RAILHEAD_KAFKA_PASSWORD: z.string().optional(),
};

const saslSettings = {
  RAILHEAD_KAFKA_SASL_MECHANISM: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['plain', 'scram-sha-256', 'scram-sha-512'])),
  RAILHEAD_KAFKA_USERNAME: z.string(),
  RAILHEAD_KAFKA_PASSWORD: z.string(),
};

export function kafkaConfig(settings: Settings): KafkaConfig {
  const { RAILHEAD_KAFKA_BROKERS, RAILHEAD_KAFKA_TLS, ...login } = settings.read(kafkaSettings);
  const logsIn = Object.keys(login).length > 0;
  return {
    clientId: settings.namespace,
    brokers: RAILHEAD_KAFKA_BROKERS,
    // A password goes in the clear only when that is asked for.
    ssl: RAILHEAD_KAFKA_TLS ?? logsIn,
    sasl: logsIn ? saslOptions(settings) : undefined,
    connectionTimeout: 3 * SECOND,
    // The outbox and the subscriber retry for ever, and report an outage once.
    retry: { retries: 2, initialRetryTime: 100, maxRetryTime: 1000 },
    logLevel: kafkajs.logLevel.NOTHING,
  };
}

function saslOptions(settings: Settings): SASLOptions {
  const values = settings.read(saslSettings);
  return {
    mechanism: values.RAILHEAD_KAFKA_SASL_MECHANISM,
    username: values.RAILHEAD_KAFKA_USERNAME,
    password: values.RAILHEAD_KAFKA_PASSWORD,
  };
}
