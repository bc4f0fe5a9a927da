import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { defineWords } from '../language/words.js';
import { Button } from './button.js';

const useWords = defineWords({
  en: { pages: 'Pages', page: 'Page number', previous: 'Previous', next: 'Next' },
  zh: { pages: '分页', page: '页码', previous: '上一页', next: '下一页' },
});

/** The page of a list that the URL asks for. */
export function usePage(): number {
  return Number(useSearchParams()[0].get('page')) || 1;
}

export interface Paged {
  page: number;
  pageSize: number;
  total: number;
}

export function Pager({ of }: { of: Paged }): ReactNode {
  const words = useWords();
  const [parameters, setParameters] = useSearchParams();
  const pages = Math.ceil(of.total / of.pageSize);
  const turnTo = (page: number): void =>
    setParameters({ ...Object.fromEntries(parameters), page: String(page) });
  if (pages <= 1 && of.page === 1) return null;
  return (
    <nav className="spread" aria-label={words.pages}>
      <Button isDisabled={of.page <= 1} onPress={() => turnTo(of.page - 1)}>
        {words.previous}
      </Button>
      <form
        className="field page-number muted"
        onSubmit={(event) => {
          event.preventDefault();
          turnTo(Number(new FormData(event.currentTarget).get('page')));
        }}
      >
        <input
          key={of.page}
          name="page"
          type="number"
          required
          min={1}
          max={pages}
          defaultValue={of.page}
          aria-label={words.page}
        />
        / {pages}
      </form>
      <Button isDisabled={of.page >= pages} onPress={() => turnTo(of.page + 1)}>
        {words.next}
      </Button>
    </nav>
  );
}
