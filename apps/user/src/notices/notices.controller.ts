import { Controller } from '@nestjs/common';
import { z } from 'zod';
import {
  pageWindow,
  isoInZone,
  noticeApi,
  noticeRaised,
  orderChanged,
  refundPaid,
} from '#contracts';
import type { InputOf, NoticeFacts, NoticeRaised, OrderChanged, OutputOf } from '#contracts';
import type { RefundPaid, Topic } from '#contracts';
import { Clock, CurrentOperator, Database, derivedId, OnEvents, Route, rows, sql } from '#platform';
import { Mailer } from '../email/mailer.js';
import { StoredNotice } from './notice.entity.js';

type List = typeof noticeApi.listNotices;

interface NewNotice {
  /** Of the ticket, refund or event that causes it. */
  id: string;
  accountId: string;
  facts: NoticeFacts;
}

/** Every order comes this way, so one that isn't paid is dropped before the rest is validated. */
const paidOrders: Topic<OrderChanged | null> = {
  ...orderChanged,
  schema: z.preprocess(
    (event: Partial<OrderChanged> | null) => (event?.order?.status === 'paid' ? event : null),
    orderChanged.schema.nullable(),
  ),
};

function ticketsIssued({ accountId, order }: OrderChanged): NewNotice[] {
  return order.tickets
    .filter(({ status }) => status === 'paid')
    .map(({ id, trainNumber, from, to, departsAt, seats, passenger }) => ({
      id,
      accountId,
      facts: {
        kind: 'ticket-issued',
        orderId: order.id,
        passengerName: passenger.realName,
        ...{ trainNumber, from, to, departsAt, seats },
      },
    }));
}

@Controller()
export class NoticesController {
  constructor(
    private readonly database: Database,
    private readonly operator: CurrentOperator,
    private readonly clock: Clock,
    private readonly mailer: Mailer,
  ) {}

  @Route(noticeApi.listNotices)
  async list({ query, caller }: InputOf<List>): Promise<OutputOf<List>> {
    const { timeZone } = await this.operator.get();
    const [stored, total] = await this.database.manager.findAndCount(StoredNotice, {
      where: { accountId: caller.accountId },
      order: { createdAt: 'DESC', id: 'ASC' },
      ...pageWindow(query),
    });
    const notices = stored.map(({ id, createdAt, facts }) => ({
      id,
      createdAt: isoInZone(createdAt.getTime(), timeZone),
      facts,
    }));
    return { notices, ...query, total };
  }

  @OnEvents(paidOrders)
  ordersChanged(events: (OrderChanged | null)[]): Promise<void> {
    return this.store(events.flatMap((event) => (event ? ticketsIssued(event) : [])));
  }

  @OnEvents(refundPaid)
  refundsPaid(events: RefundPaid[]): Promise<void> {
    return this.store(
      events.map(({ id, accountId, orderId, amount, currency, reason }) => ({
        id,
        accountId,
        facts: { kind: 'refund-paid', orderId, amount, currency, reason },
      })),
    );
  }

  @OnEvents(noticeRaised)
  noticesRaised(events: NoticeRaised[]): Promise<void> {
    return this.store(events);
  }

  /** An account's new notices share one email, which only a verified address is sent. */
  private async store(notices: NewNotice[]): Promise<void> {
    if (notices.length === 0) return;
    const now = this.clock.date();
    const values = notices.map(({ id, accountId, facts }) => ({
      id: derivedId(id, facts.kind),
      account: accountId,
      facts,
    }));
    await this.database.query(sql`
      WITH stored AS (
        INSERT INTO "user".notices (account_id, id, created_at, facts)
        SELECT account, notice.id, ${now}, facts
        FROM ${rows(values, 'notice (id uuid, account uuid, facts json)')}
        JOIN "user".accounts ON accounts.id = account
        ORDER BY account, notice.id
        FOR KEY SHARE OF accounts
        ON CONFLICT DO NOTHING RETURNING account_id, facts
      )
      INSERT INTO "user".emails (account_id, recipient, content, due_at)
      SELECT id, email, json_build_object('notices', json_agg(facts)), ${now}
      FROM stored JOIN "user".accounts ON id = account_id
      WHERE ${this.mailer.isSetUp} AND email_verified
      GROUP BY id`);
  }
}
