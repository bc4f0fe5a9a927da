export const ORDER_PROBLEMS = {
  order_not_unpaid: [409, 'The order is no longer waiting for payment'],
  change_not_unpaid: [409, 'The change is not waiting for payment'],
  ticket_not_valid: [409, 'The ticket is not paid for, or has been refunded or changed'],
  change_pending: [409, 'Pay for or cancel the pending change first'],
  already_boarded: [409, 'The passenger has boarded with this ticket'],
  too_late: [409, 'It is too late to refund or change this ticket'],
  changed_after_departure: [409, 'A ticket changed after departure cannot be refunded'],
  already_changed: [409, 'The ticket has been changed as often as the rules allow'],
  destination_fixed: [409, 'It is too late to change the destination'],
  too_many_changes: [409, 'Too many changes to this order were left unpaid'],
  fee_too_high: [409, 'The fee is now more than the maxFee of the request'],
  unknown_ticket: [422, 'That ticket is not part of this order'],
} as const;
