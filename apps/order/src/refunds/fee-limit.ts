import { Problem } from '#contracts';

/** It is no part of what an Idempotency-Key stands for, so a retry may carry a newer quote. */
export interface FeeLimit {
  maxFee?: number;
}

export function exceeds({ fee }: { fee: number }, { maxFee = Infinity }: FeeLimit): boolean {
  return fee > maxFee;
}

export function checkFee(price: { fee: number }, limit: FeeLimit): void {
  if (exceeds(price, limit)) throw new Problem('fee_too_high', `The fee is now ${price.fee}`);
}
