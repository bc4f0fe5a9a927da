export const ORDER_PROBLEMS = {} as const;
