import type { FactoryProvider } from '@nestjs/common';
import { z } from 'zod';
import { payApi, type WayToPay } from '#contracts';
import { Clock, Metrics, Settings, type Reading } from '#platform';
import { PublicUrl } from '../public-url.js';
import type { ProviderBreaker } from './provider-breaker.js';
import type { PaymentProvider } from './provider.js';

export const REMOTE_PROVIDERS = Symbol('remote providers');

/** An SDK is loaded only when its provider has settings, since each is slow to load. */
async function load(
  settings: Settings,
  clock: Clock,
  publicUrl: PublicUrl,
  metrics: Metrics,
): Promise<[WayToPay, PaymentProvider][]> {
  const given = settings.read({
    RAILHEAD_ALIPAY_APP_ID: z.string().optional(),
    RAILHEAD_STRIPE_SECRET_KEY: z.string().optional(),
  });
  const providers: [WayToPay, PaymentProvider & { breaker: ProviderBreaker }][] = [];
  if (given.RAILHEAD_ALIPAY_APP_ID) {
    const { Alipay } = await import('./alipay/alipay.js');
    const notifyUrl = publicUrl.ofEndpoint(payApi.receiveNotification, { provider: 'alipay' });
    providers.push(['alipay', new Alipay(settings, clock, notifyUrl)]);
  }
  if (given.RAILHEAD_STRIPE_SECRET_KEY) {
    const { StripeCheckout } = await import('./stripe/stripe-checkout.js');
    providers.push(['stripe', new StripeCheckout(settings, clock)]);
  }
  metrics.gauge(
    'provider_breaker_open',
    '1 while calls to a provider are cut off',
    ['provider'],
    () =>
      providers.map(([provider, { breaker }]): Reading => [{ provider }, Number(breaker.isOpen)]),
  );
  return providers;
}

export const remoteProviders: FactoryProvider = {
  provide: REMOTE_PROVIDERS,
  inject: [Settings, Clock, PublicUrl, Metrics],
  useFactory: load,
};
