import {
  operatorSettingsSchema,
  type Operator,
  type OperatorSettings,
  type Rules,
} from '#contracts';
import { Products } from '#fares';
import { Timetable, type RenamedRuns, type Run, type TimetableData } from '#timetable';

const NO_TIMETABLE: TimetableData = {
  format: 1,
  stations: [],
  routes: [],
  calendars: [],
  trains: [],
  transfers: [],
  zoneFares: [],
};

const NO_OPERATOR: Operator = {
  ...operatorSettingsSchema.parse({
    name: 'Railhead',
    currency: 'CNY',
    timeZone: 'UTC',
    classes: {},
  }),
  carriages: {},
  sets: {},
  tariffs: {},
  fareTables: [],
  trains: [],
  cities: {},
  quotas: [],
  packing: 'tightest-gap',
};

/** What is on sale: a timetable and an operator file. It is immutable, and replaced whole. */
export class Catalog {
  readonly timetable: Timetable;
  readonly products: Products;
  readonly settings: OperatorSettings;
  readonly rules: Rules;

  constructor(
    readonly version: number,
    data: TimetableData = NO_TIMETABLE,
    readonly operator: Operator = NO_OPERATOR,
    renamedRuns?: RenamedRuns,
  ) {
    this.timetable = new Timetable(data, operator.cities, renamedRuns);
    this.products = new Products(operator, data.zoneFares);
    this.settings = operatorSettingsSchema.parse(operator);
    this.rules = operator.rules;
  }

  /** Goes by the timetable's route, which may have been renamed since the run was pinned. */
  productOf(run: Run): ReturnType<Products['forTrain']> {
    return this.products.forTrain(this.timetable.run(run.id) ?? run);
  }
}
