import { groupBy, sumOf } from '#contracts';
import type { Books, Breach, Evidence, LedgerLine } from './evidence.js';

function totals<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  amountOf: (item: Item) => number,
): Map<string, number> {
  return new Map([...groupBy(items, keyOf)].map(([key, same]) => [key, sumOf(same, amountOf)]));
}

/** The keys on which two sets of totals differ. A missing total is zero. */
function differences(
  ones: Map<string, number>,
  others: Map<string, number>,
): [key: string, one: number, other: number][] {
  return [...new Set([...ones.keys(), ...others.keys()])]
    .map((key): [string, number, number] => [key, ones.get(key) ?? 0, others.get(key) ?? 0])
    .filter(([, one, other]) => one !== other);
}

function linesOf(ledger: LedgerLine[], account: string): LedgerLine[] {
  return ledger.filter((line) => line.account === account);
}

/** The fees that buyers were told of. Where one never got an answer, the ledger has to say. */
function feesIn({ history, orders, ledger }: Evidence): { orderId: string; amount: number }[] {
  const inDoubt = new Set(
    history
      .all('refund', 'change')
      .filter(({ outcome }) => outcome === 'unknown')
      .map(({ input }) => input.params.id),
  );
  const issued = new Set(
    orders
      .flatMap(({ tickets }) => tickets)
      .filter(({ status }) => ['paid', 'refunded', 'changed'].includes(status))
      .map(({ id }) => id),
  );
  const charged = [
    ...history.done('refund'),
    ...history
      .done('change')
      .filter(({ answer }) => answer.tickets.some(({ id }) => issued.has(id))),
  ];
  const onceForEachKey = new Map(charged.map((each) => [each.input.idempotencyKey, each]));
  return [
    ...[...onceForEachKey.values()]
      .map(({ input, answer }) => ({ orderId: input.params.id, amount: answer.fee }))
      .filter(({ orderId }) => !inDoubt.has(orderId)),
    ...linesOf(ledger, 'fees')
      .filter(({ orderId }) => inDoubt.has(orderId))
      .map(({ orderId, debit }) => ({ orderId, amount: -debit })),
  ];
}

/** What the provider has kept for an order is its tickets, its fees or its place in line. */
export function* moneyIsTicketsOrRefunds(evidence: Evidence): Generator<Breach> {
  const { orders, requests, charges } = evidence;
  const bought = [
    ...orders.flatMap(({ id, tickets }) =>
      tickets
        .filter(({ status }) => status === 'paid')
        .map(({ fare }) => ({ orderId: id, amount: fare })),
    ),
    ...requests
      .filter(({ status }) => status === 'waiting')
      .map(({ id, prepayment }) => ({ orderId: id, amount: prepayment })),
    ...feesIn(evidence),
  ];
  for (const [orderId, kept, due] of differences(
    totals(
      charges,
      ({ orderId }) => orderId,
      ({ paid, refunded }) => paid - refunded,
    ),
    totals(
      bought,
      ({ orderId }) => orderId,
      ({ amount }) => amount,
    ),
  )) {
    yield {
      rule: kept > due ? 'paid for nothing' : 'not paid for',
      subject: `Order ${orderId}`,
      detail: `the provider has kept ${kept}, and tickets and fees come to ${due}`,
    };
  }
}

export function* ledgerBalances({ ledger, charges }: Books): Generator<Breach> {
  const rule = 'ledger out of balance';
  const byPayment = (lines: LedgerLine[]): Map<string, number> =>
    totals(
      lines,
      ({ paymentId }) => paymentId,
      ({ debit }) => debit,
    );
  const kept = new Map(
    charges.map(({ paymentId, paid, refunded }) => [paymentId, paid - refunded]),
  );
  const comparisons = [
    ['its lines sum to', ledger, new Map<string, number>()],
    ['its refunds still due are', linesOf(ledger, 'refunds-due'), new Map<string, number>()],
    ['its money at the provider is', linesOf(ledger, 'provider:stripe'), kept],
  ] as const;
  for (const [words, lines, expected] of comparisons) {
    for (const [paymentId, found, right] of differences(byPayment(lines), expected)) {
      yield { rule, subject: `Payment ${paymentId}`, detail: `${words} ${found}, not ${right}` };
    }
  }
}
