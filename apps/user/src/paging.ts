import type { Paging } from '#contracts';

export function pageWindow({ page, pageSize }: Paging): { skip: number; take: number } {
  return { skip: (page - 1) * pageSize, take: pageSize };
}
