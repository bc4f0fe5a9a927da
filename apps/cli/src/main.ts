#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { salesChannelSchema, SERVICES, staffRoleSchema, type ServiceName } from '#contracts';
import type { StartOptions } from './commands/start.js';
import type { Kind } from './running/start-locally.js';
import type { Target } from './running/with-services.js';

// By default V8 lets garbage pile up to three times what is live, and a timetable is a lot.
setFlagsFromString('--heap-growing-percent=40');
// It would also start a full collection a young heap short of that limit, which is at once.
setFlagsFromString('--incremental-marking-soft-trigger=95');

const program = new Command('railhead').description('Open railway ticketing');

const dataOption = new Option(
  '--data <folder>',
  "the installation's data folder (default: the services in the environment, else the one in .railhead)",
);

/** A command's code is loaded when it is run, so that help and mistakes are answered at once. */
function lazily<Words extends unknown[]>(
  load: () => Promise<(...words: Words) => Promise<void>>,
): (...words: Words) => Promise<void> {
  return async (...words) => (await load())(...words);
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 1 to 65535.');
}

function addStartCommand(name: string, kind: Kind, description: string): void {
  program
    .command(name)
    .description(description)
    .option('--port <number>', 'the port of the gateway', parsePort, 8080)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--data <folder>', 'where to keep the data (default: under .railhead)')
    .option('--config <file>', 'an operator file to apply')
    .option('--demo', 'run the demo network, with demo logins and sandbox payments')
    .action(async (options: StartOptions) =>
      (await import('./commands/start.js')).start(kind, options),
    );
}

addStartCommand('start', 'standalone', 'run everything in one process');
addStartCommand('stack', 'stack', 'run five services on local PostgreSQL, Redis and Kafka');

program
  .command('serve')
  .description('run one service, configured by environment variables')
  .addArgument(new Argument('<service>').choices(['gateway', ...SERVICES]))
  .action(lazily(async () => (await import('./commands/serve.js')).serve));

program
  .command('migrate')
  .description("bring the services' PostgreSQL tables up to date")
  .addArgument(new Argument('[services...]', 'all four unless given').choices(SERVICES))
  .action(async (services: ServiceName[]) =>
    (await import('./commands/migrate.js')).migrateServices(
      services.length > 0 ? services : SERVICES,
    ),
  );

program
  .command('init')
  .description('write a commented operator file for a feed')
  .argument('<feed>', 'a GTFS zip or folder')
  .option('--output <file>', 'where to write it', 'operator.yaml')
  .action(lazily(async () => (await import('./commands/init.js')).init));

program
  .command('import')
  .description('put a feed, an operator file or both in use')
  .argument('[feed]', 'a GTFS zip or folder')
  .option('--config <file>', 'an operator file')
  .option('--check', 'only report; with --data, against what that installation has sold')
  .option('--json', 'print the report as JSON')
  .addOption(dataOption)
  .action(lazily(async () => (await import('./commands/import.js')).runImport));

program
  .command('audit')
  .description('check every invariant across the services; exits 1 on a breach')
  .addOption(dataOption)
  .action(lazily(async () => (await import('./commands/audit.js')).runAudit));

const staff = program.command('staff').description('make and recover staff accounts');
staff
  .command('add <name>')
  .description('make a staff account, and print its password')
  .addOption(new Option('--role <role>').choices(staffRoleSchema.options).makeOptionMandatory())
  .addOption(
    new Option('--channel <channel>', 'by default agent for an agent, else station').choices(
      salesChannelSchema.options,
    ),
  )
  .addOption(dataOption)
  .action(lazily(async () => (await import('./commands/staff.js')).addStaff));
staff
  .command('reset <name>')
  .description('give a staff account a new password, enable it and end its sessions')
  .addOption(dataOption)
  .action(lazily(async () => (await import('./commands/staff.js')).resetStaff));

program
  .command('backup')
  .description("write a standalone installation's data and keys to a file, also while it runs")
  .argument('<file>', 'a new .tar.gz file')
  .option('--data <folder>', "the installation's data folder (default: the one in .railhead)")
  .action(async (file: string, target: Target) =>
    (await import('./commands/backup.js')).backUp(file, target),
  );

program
  .command('restore')
  .description('make a standalone installation from a backup')
  .argument('<file>', 'a file from railhead backup')
  .requiredOption('--data <folder>', 'a new data folder')
  .action(async (file: string, options: { data: string }) =>
    (await import('./commands/backup.js')).restore(file, options),
  );

program
  .command('recover')
  .description('ready a restored PostgreSQL database for the services, which must be stopped')
  .action(async () => (await import('./commands/recover.js')).recover());

program
  .command('move')
  .description("move a standalone installation into the services' new PostgreSQL database")
  .requiredOption('--data <folder>', "the stopped installation's data folder")
  .action(async (options: { data: string }) => (await import('./commands/move.js')).move(options));

const keys = program.command('keys').description("replace an installation's keys");
keys
  .command('rotate')
  .description('give a stopped installation new keys, and go on accepting the old ones')
  .option('--data <folder>', "the installation's data folder (default: the one in .railhead)")
  .action(async (target: Target) => (await import('./commands/keys.js')).rotateKeys(target));
keys
  .command('retire')
  .description("encrypt every document under the newest key, and delete a data folder's old keys")
  .addOption(dataOption)
  .action(async (target: Target) => (await import('./commands/keys.js')).retireKeys(target));

try {
  await program.parseAsync();
} catch (error) {
  console.error('railhead:', error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
// PGlite leaves a timer behind, and so may a service that failed to start.
process.stdout.write('', () => process.exit());
