export const ORDER_PROBLEMS = {
  order_not_unpaid: [409, 'The order is no longer waiting for payment'],
} as const;
