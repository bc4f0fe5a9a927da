export const PAY_PROBLEMS = {
  notification_refused: [400, 'The notification is forged, or does not match its payment'],
  payment_closed: [409, 'This payment is closed; start another'],
  too_many_payment_attempts: [409, 'Too many attempts to pay this are open'],
  refund_not_pending: [409, 'The refund is not waiting for this'],
  provider_not_offered: [422, 'This railway does not offer that way to pay'],
  provider_unavailable: [503, 'The payment provider is not answering; try again shortly'],
} as const;
