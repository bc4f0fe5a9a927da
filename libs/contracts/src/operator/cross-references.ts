import { accommodationsOf, formationSchema } from '../seats/index.js';
import { formationOf } from './formation.js';
import { currencyDigits } from './money.js';
import type { Operator } from './operator.js';
import { DEFAULT_RULES } from './rules.js';

type Path = (string | number)[];
interface Fault {
  readonly path: Path;
  readonly message: string;
}
type Faults = Generator<Fault>;

/** What is wrong between the parts of an operator file, each of which is sound in itself. */
export function* crossReferenceFaults(operator: Operator): Faults {
  yield* unknownClasses(operator);
  yield* faultySets(operator);
  yield* faultyTrainRules(operator);
  yield* sharedStations(operator);
  yield* inexactAmounts(operator);
}

function* unknown(
  operator: Operator,
  section: 'classes' | 'carriages' | 'sets' | 'tariffs',
  id: string | undefined,
  path: Path,
): Faults {
  if (id === undefined || Object.hasOwn(operator[section], id)) return;
  yield { path, message: `"${id}" is not listed under ${section}` };
}

function* unknownClasses(operator: Operator): Faults {
  for (const [id, { seatClass, standing }] of Object.entries(operator.carriages)) {
    yield* unknown(operator, 'classes', seatClass, ['carriages', id, 'seatClass']);
    yield* unknown(operator, 'classes', standing?.seatClass, ['carriages', id, 'standing']);
  }
  for (const [id, tariff] of Object.entries(operator.tariffs)) {
    for (const seatClass of Object.keys(tariff.classes)) {
      yield* unknown(operator, 'classes', seatClass, ['tariffs', id, 'classes', seatClass]);
    }
  }
  for (const section of ['fareTables', 'quotas'] as const) {
    for (const [index, { seatClass }] of operator[section].entries()) {
      yield* unknown(operator, 'classes', seatClass, [section, index, 'seatClass']);
    }
  }
  for (const category of ['child', 'student', 'disabledServiceMember'] as const) {
    for (const seatClass of Object.keys(operator.rules.categories[category].percentByClass)) {
      // The defaults name classes that another railway need not have.
      if (Object.hasOwn(DEFAULT_RULES.categories[category].percentByClass, seatClass)) continue;
      const path = ['rules', 'categories', category, 'percentByClass', seatClass];
      yield* unknown(operator, 'classes', seatClass, path);
    }
  }
}

function* faultySets(operator: Operator): Faults {
  for (const [id, set] of Object.entries(operator.sets)) {
    const missing = set.flatMap((parts, index) =>
      [parts]
        .flat()
        .flatMap((part) => [...unknown(operator, 'carriages', part, ['sets', id, index])]),
    );
    yield* missing;
    if (missing.length > 0) continue;
    const { error } = formationSchema.safeParse(formationOf(set, operator.carriages));
    for (const { message } of error?.issues ?? []) yield { path: ['sets', id], message };
  }
}

function* faultyTrainRules(operator: Operator): Faults {
  const inTables = new Set(operator.fareTables.map((table) => table.seatClass));
  for (const [index, rule] of operator.trains.entries()) {
    const missing = [
      ...unknown(operator, 'sets', rule.set, ['trains', index, 'set']),
      ...unknown(operator, 'tariffs', rule.tariff, ['trains', index, 'tariff']),
    ];
    yield* missing;
    const set = rule.set && operator.sets[rule.set];
    const tariff = rule.tariff && operator.tariffs[rule.tariff];
    if (missing.length > 0 || !set || !tariff) continue;
    const formation = formationOf(set, operator.carriages);
    for (const [seatClass, kind] of new Map(
      formation.flatMap((each) => accommodationsOf(each.carriage)),
    )) {
      if (
        kind === 'standing' ||
        Object.hasOwn(tariff.classes, seatClass) ||
        inTables.has(seatClass)
      )
        continue;
      const message = `The set has class "${seatClass}", which neither this tariff nor a fare table prices`;
      yield { path: ['trains', index, 'tariff'], message };
    }
  }
}

function* sharedStations({ cities }: Operator): Faults {
  const cityOf = new Map<string, string>();
  for (const [city, codes] of Object.entries(cities)) {
    for (const [index, code] of codes.entries()) {
      const other = cityOf.get(code) ?? city;
      if (other !== city)
        yield { path: ['cities', city, index], message: `${code} is already in ${other}` };
      cityOf.set(code, other);
    }
  }
}

function* amounts(operator: Operator): Generator<[amount: number, path: Path]> {
  yield [operator.rules.refund.minimumFee, ['rules', 'refund', 'minimumFee']];
  for (const [id, tariff] of Object.entries(operator.tariffs)) {
    yield [tariff.minimumFare, ['tariffs', id, 'minimumFare']];
    for (const [seatClass, { base }] of Object.entries(tariff.classes)) {
      yield [base, ['tariffs', id, 'classes', seatClass, 'base']];
    }
  }
  for (const [index, table] of operator.fareTables.entries()) {
    for (const [from, fares] of Object.entries(table.fares)) {
      for (const [to, fare] of Object.entries(fares)) {
        yield [fare, ['fareTables', index, 'fares', from, to]];
      }
    }
  }
}

function* inexactAmounts(operator: Operator): Faults {
  const digits = currencyDigits(operator.currency);
  for (const [amount, path] of amounts(operator)) {
    if (Number(amount.toFixed(digits)) === amount) continue;
    yield {
      path,
      message: `${amount} is finer than ${operator.currency}, which has ${digits} decimal places`,
    };
  }
}
