import { z } from 'zod';
import type { ServiceName } from '#contracts';

export type Environment = Record<string, string | undefined>;

export const secretSetting = z.string().min(32, 'must be at least 32 characters');

export const listSetting = z
  .string()
  .transform((text) => text.split(',').flatMap((item) => item.trim() || []));

export const portSetting = z.coerce.number().int().min(1).max(65_535);

/** The first key signs or encrypts, and all are accepted, so that replicas can change over in turn. */
export const keysSetting = z
  .string()
  .transform((text) => text.split(',').map((key) => key.trim()))
  .pipe(z.tuple([secretSetting], secretSetting));

export const httpUrlSetting = z.url({ protocol: /^https?$/ });
/** Without a final slash, so that a path can follow. */
export const baseUrlSetting = httpUrlSetting.transform((url) => url.replace(/\/$/, ''));
const urlsSetting = listSetting.pipe(z.array(httpUrlSetting).min(1));

const commonSettings = {
  RAILHEAD_HOST: z.string().default('127.0.0.1'),
  RAILHEAD_PORT: portSetting.default(8080),
  RAILHEAD_DEMO: z.stringbool().default(false),
  RAILHEAD_NAMESPACE: z
    .string()
    .regex(/^[\w-]+$/)
    .default('railhead'),
  RAILHEAD_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  RAILHEAD_INTERNAL_KEY: keysSetting,
  RAILHEAD_TICKET_URL: urlsSetting,
  RAILHEAD_ORDER_URL: urlsSetting,
  RAILHEAD_PAY_URL: urlsSetting,
  RAILHEAD_USER_URL: urlsSetting,
};

/** The settings that every process has. A service reads its own further ones with `read`. */
export class Settings {
  readonly host: string;
  readonly port: number;
  readonly demo: boolean;
  /** Prefixes Kafka topics and Redis keys, so that installations can share servers. */
  readonly namespace: string;
  readonly logLevel: string;
  readonly internalKey: string;
  readonly acceptedInternalKeys: string[];
  /** The address of each replica, or of one load balancer. */
  readonly serviceUrls: Record<ServiceName, string[]>;

  constructor(private readonly environment: Environment) {
    const values = this.read(commonSettings);
    this.host = values.RAILHEAD_HOST;
    this.port = values.RAILHEAD_PORT;
    this.demo = values.RAILHEAD_DEMO;
    this.namespace = values.RAILHEAD_NAMESPACE;
    this.logLevel = values.RAILHEAD_LOG_LEVEL;
    this.internalKey = values.RAILHEAD_INTERNAL_KEY[0];
    this.acceptedInternalKeys = values.RAILHEAD_INTERNAL_KEY;
    this.serviceUrls = {
      ticket: values.RAILHEAD_TICKET_URL,
      order: values.RAILHEAD_ORDER_URL,
      pay: values.RAILHEAD_PAY_URL,
      user: values.RAILHEAD_USER_URL,
    };
  }

  /** Throws an error that names each variable that is missing or wrong. */
  read<Shape extends z.ZodRawShape>(shape: Shape): z.output<z.ZodObject<Shape>> {
    const given = Object.fromEntries(Object.entries(this.environment).filter(([, text]) => text));
    const result = z.object(shape).safeParse(given);
    if (result.success) return result.data;
    const faults = result.error.issues.map(({ path, message }) => {
      const name = String(path[0]);
      return name in given ? `${name}: ${message}` : `${name} is required`;
    });
    throw new Error(`Check the settings:\n  ${faults.join('\n  ')}`);
  }
}
