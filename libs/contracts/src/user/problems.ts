export const USER_PROBLEMS = {} as const;
