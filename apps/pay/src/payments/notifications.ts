import { Injectable } from '@nestjs/common';
import type { Cause, PaymentProviderName } from '#contracts';
import type { Notification } from '../providers/provider.js';
import { Providers } from '../providers/providers.js';
import { RefundBook } from '../refunds/refund-book.js';
import { BillOwners } from './bill-owners.js';
import { Settlement } from './settlement.js';

@Injectable()
export class Notifications {
  constructor(
    private readonly providers: Providers,
    private readonly settlement: Settlement,
    private readonly owners: BillOwners,
    private readonly refunds: RefundBook,
  ) {}

  async receive(
    provider: PaymentProviderName,
    notification: Notification,
    cause?: Cause,
  ): Promise<void> {
    if (provider === 'sandbox') await this.providers.requireSandbox();
    const news = this.providers.get(provider).readNotification(notification);
    if (!news) return;
    if ('refundId' in news) await this.refunds.reopen(provider, news.refundId);
    else await this.owners.tell(await this.settlement.settle(provider, news, cause), cause);
  }
}
