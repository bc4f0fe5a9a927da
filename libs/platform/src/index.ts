import 'reflect-metadata';

export {
  default as sql,
  empty as noSql,
  join as joinSql,
  raw as rawSql,
  type Sql,
} from 'sql-template-tag';
export { AccessTokens, type Session } from './access-tokens.js';
export { Background } from './background.js';
export { Batcher } from './batcher.js';
export { Chain, firstRefusal, orRefuse, type Rule } from './chain.js';
export { Clock } from './clock.js';
export { spreadsheetCsv } from './csv.js';
export { migrate, openDatabase, type Connection } from './database/data-source.js';
export { Database, type Queries, type Transaction } from './database/database.js';
export { EmbeddedDatabase } from './database/embedded-database.js';
export { isPassingFault, isWriteConflict, violatedConstraint } from './database/faults.js';
export { rows, unindexed } from './database/fragments.js';
export { ForwardMigration } from './database/forward-migration.js';
export { Handover } from './events/handover.js';
export { KafkaBus } from './events/kafka-bus.js';
export { skipKafkaToEnd } from './events/kafka-recovery.js';
export { LocalBus } from './events/local-bus.js';
export { OnEvents } from './events/on-events.js';
export { Outbox, outgoing, type Outgoing } from './events/outbox.js';
export { writeCause } from './http/cause-headers.js';
export { Drain } from './http/drain.js';
export { createHttpApplication } from './http/http-application.js';
export { checkAccess, checkUrl, parseJson, validate } from './http/read-input.js';
export type { ServiceAnswer } from './http/replica.js';
export { Route } from './http/route.js';
export { outputIn, ServiceClient } from './http/service-client.js';
export { watchPublicRequests } from './http/watch-requests.js';
export { derivedId, newId } from './ids.js';
export { pinJson } from './json-bytes.js';
export { Log, messageOf } from './log.js';
export { Metrics, SECONDS_BUCKETS, type Reading } from './metrics.js';
export { serveMetrics } from './monitoring/metrics-port.js';
export { RequestLog } from './monitoring/request-log.js';
export { CurrentOperator } from './service/current-operator.js';
export { PlatformModule } from './service/platform.module.js';
export {
  startService,
  type Running,
  type RunningPart,
  type ServiceDefinition,
} from './service/start-service.js';
export {
  baseUrlSetting,
  httpUrlSetting,
  keysSetting,
  listSetting,
  secretSetting,
  Settings,
  type Environment,
} from './settings.js';
export { sha256 } from './sha256.js';
