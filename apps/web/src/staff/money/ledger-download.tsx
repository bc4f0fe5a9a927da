import { useState, type ReactNode } from 'react';
import type { Days } from '#contracts';
import { call } from '../../api/client.js';
import { Select } from '../../ui/fields.js';
import { DownloadButton } from '../parts/download-button.js';
import { useMoneyWords } from './money-words.js';

/** A busy month's ledger comes in dozens of parts. */
export function LedgerDownload({ range, parts }: { range: Days; parts: number }): ReactNode {
  const words = useMoneyWords();
  const [chosen, choose] = useState(1);
  if (parts === 0) return null;
  const part = Math.min(chosen, parts);
  const numbers = Array.from({ length: parts }, (_, index) => String(index + 1));
  return (
    <>
      {parts > 1 && (
        <Select
          label={words.part}
          value={part}
          onChange={(event) => choose(Number(event.target.value))}
          options={numbers.map((number) => [number, `${number} / ${parts}`])}
        />
      )}
      <DownloadButton
        label={words.ledger}
        fileName={`ledger-${range.from}-${range.to}-${part}.csv`}
        read={() => call('exportLedger', { query: { ...range, part } })}
      />
    </>
  );
}
