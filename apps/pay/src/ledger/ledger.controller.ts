import { Controller } from '@nestjs/common';
import { dateInZone, ledgerApi as api, Problem, type InputOf, type OutputOf } from '#contracts';
import { Clock, CurrentOperator, Route } from '#platform';
import { ledgerCsv } from './ledger-csv.js';
import { LedgerParts } from './ledger-parts.js';
import { LedgerReports } from './ledger-reports.js';

@Controller()
export class LedgerController {
  constructor(
    private readonly reports: LedgerReports,
    private readonly parts: LedgerParts,
    private readonly operator: CurrentOperator,
    private readonly clock: Clock,
  ) {}

  @Route(api.getDailyTotals)
  async dailyTotals({
    query,
  }: InputOf<typeof api.getDailyTotals>): Promise<OutputOf<typeof api.getDailyTotals>> {
    return this.reports.dailyTotals({ ...query, zone: await this.zone() });
  }

  @Route(api.exportLedger)
  async export({ query: { part, ...days } }: InputOf<typeof api.exportLedger>): Promise<string> {
    const period = { ...days, zone: await this.zone() };
    // A first part must never pass for the whole.
    const parts = part === undefined ? await this.parts.count(period) : 1;
    if (parts > 1) {
      const detail = `These days hold too much for one file; ask for part=1 to part=${parts}`;
      throw new Problem('invalid_request', detail);
    }
    return ledgerCsv(await this.parts.movements(period, part ?? 1), period.zone);
  }

  @Route(api.listTills)
  async tills({
    caller,
    query,
  }: InputOf<typeof api.listTills>): Promise<OutputOf<typeof api.listTills>> {
    const zone = await this.zone();
    const date = query.date ?? dateInZone(this.clock.now(), zone);
    const clerkId = caller.role === 'operator' ? undefined : caller.accountId;
    return { date, tills: await this.reports.tills({ from: date, to: date, zone }, clerkId) };
  }

  private async zone(): Promise<string> {
    return (await this.operator.get()).timeZone;
  }
}
