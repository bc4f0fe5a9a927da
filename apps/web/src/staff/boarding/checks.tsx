import { useState, type ReactNode } from 'react';
import type { BoardingVerdict, IdentityDocument } from '#contracts';
import { call } from '../../api/client.js';
import { DocumentFields, documentOf } from '../../passengers/identity-fields.js';
import { ActionForm } from '../../ui/action-form.js';
import { Alert } from '../../ui/alert.js';
import { Field } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { scrollIntoView } from '../parts/scroll-into-view.js';
import { TicketTable } from '../parts/ticket-table.js';
import { useBoardingWords } from './boarding-words.js';

export function Checks({ runId }: { runId: string }): ReactNode {
  const words = useBoardingWords();
  const [code, setCode] = useState('');
  const [verdict, setVerdict] = useState<BoardingVerdict>();

  async function check(shown: { code: string } | { document: IdentityDocument }): Promise<void> {
    // The last passenger's verdict must never be taken for this one's.
    setVerdict(undefined);
    setCode('');
    setVerdict(await call('checkBoarding', { body: { runId, ...shown } }));
  }

  return (
    <>
      {verdict && <Verdict verdict={verdict} />}
      <div className="pair">
        <Card title={words.byCode}>
          <ActionForm submit={words.checkCode} act={() => check({ code })}>
            <Field
              label={words.code}
              hint={words.codeHint}
              autoComplete="off"
              value={code}
              onChange={setCode}
            />
          </ActionForm>
        </Card>
        <Card title={words.byDocument}>
          <ActionForm
            submit={words.checkDocument}
            act={(typed) => check({ document: documentOf(typed) })}
          >
            <DocumentFields />
          </ActionForm>
        </Card>
      </div>
    </>
  );
}

function Verdict({ verdict }: { verdict: BoardingVerdict }): ReactNode {
  const words = useBoardingWords();
  const { valid, reason = 'no_ticket', boardedBefore, ticket } = verdict;
  return (
    <div className="card stack" ref={scrollIntoView}>
      {!valid && <Alert tone="danger" title={words.reasons[reason]} />}
      {valid && boardedBefore && <Alert tone="warning" title={words.boardedBefore} />}
      {valid && !boardedBefore && <Alert tone="success" title={words.valid} />}
      {ticket && <TicketTable label={words.ticket} tickets={[ticket]} />}
    </div>
  );
}
