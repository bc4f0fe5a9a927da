import { Problem } from '#contracts';

/** It is no part of what an Idempotency-Key stands for, so a retry may carry a newer quote. */
export interface FeeLimit {
  maxFee?: number;
}

export function feeRefusal({ fee }: { fee: number }, limit: FeeLimit): Problem | undefined {
  const { maxFee = Infinity } = limit;
  return fee > maxFee ? new Problem('fee_too_high', `The fee is now ${fee}`) : undefined;
}

export function checkFee(price: { fee: number }, limit: FeeLimit): void {
  const refusal = feeRefusal(price, limit);
  if (refusal) throw refusal;
}
