import { useState, type ReactNode } from 'react';
import { useApi } from '../../api/queries.js';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/fields.js';
import { Loaded } from '../../ui/states.js';
import { useDrawWords } from './draw-words.js';

export function Holders({ drawId }: { drawId: string }): ReactNode {
  const words = useDrawWords();
  const [{ number, page }, ask] = useState({ number: '', page: 1 });
  const query = useApi(
    'listHolders',
    { params: { id: drawId, number }, query: { page, pageSize: 100 } },
    { enabled: number !== '' },
  );
  return (
    <>
      <Field
        label={words.number}
        inputMode="numeric"
        onChange={(typed) => ask({ number: typed.normalize('NFKC').trim(), page: 1 })}
      />
      {number && (
        <Loaded query={query}>
          {({ holders, total, pageSize }) => (
            <>
              <p role="status">{words.holderCount(total)}</p>
              <ul className="bullets">
                {holders.map(({ accountId, username }) => (
                  <li key={accountId}>{username ?? words.deleted}</li>
                ))}
              </ul>
              {page * pageSize < total && (
                <Button onPress={() => ask({ number, page: page + 1 })}>{words.more}</Button>
              )}
            </>
          )}
        </Loaded>
      )}
    </>
  );
}
