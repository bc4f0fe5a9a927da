export const PAY_PROBLEMS = {} as const;
