import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { IdentityDocument, Role } from '#contracts';
import { call } from '../../api/client.js';
import { useApi } from '../../api/queries.js';
import { DocumentFields, documentOf } from '../../passengers/identity-fields.js';
import { ActionForm } from '../../ui/action-form.js';
import { ButtonLink } from '../../ui/button.js';
import { Confirm } from '../../ui/confirm.js';
import { Field } from '../../ui/fields.js';
import { Card, Page } from '../../ui/page.js';
import { Pager, usePage } from '../../ui/pager.js';
import { Loaded } from '../../ui/states.js';
import { TicketTable } from '../parts/ticket-table.js';
import { useStaffWords } from '../staff-words.js';
import { useOrderWords } from './order-words.js';

export function FindOrderPage({ role }: { role: Role }): ReactNode {
  const words = { ...useStaffWords(), ...useOrderWords() };
  const [, navigate] = useLocation();
  // Kept out of the URL, and so out of the browser's history.
  const [document, setDocument] = useState<IdentityDocument>();
  return (
    <Page title={words.sections.orders} lead={words.lead}>
      <div className="pair">
        {role !== 'agent' && (
          <Card title={words.byDocument}>
            <ActionForm
              submit={words.find}
              act={(typed) => Promise.resolve(documentOf(typed))}
              onDone={(typed) => {
                navigate('/orders', { replace: true });
                setDocument(typed);
              }}
            >
              <DocumentFields />
            </ActionForm>
          </Card>
        )}
        <Card title={words.byNumber}>
          <ActionForm
            submit={words.open}
            act={(typed) =>
              call('getOrder', { params: { id: typed('id').normalize('NFKC').trim() } })
            }
            onDone={({ id }) => navigate(`/orders/${id}`)}
          >
            <Field name="id" label={words.number} autoComplete="off" />
          </ActionForm>
        </Card>
      </div>
      {document ? <FoundTickets document={document} /> : role !== 'operator' && <OwnSales />}
    </Page>
  );
}

function FoundTickets({ document }: { document: IdentityDocument }): ReactNode {
  const words = useOrderWords();
  const query = useApi('findTickets', { query: { page: usePage() }, body: { document } });
  return (
    <Card title={words.tickets}>
      <Loaded query={query}>
        {(page) => (
          <>
            <TicketTable
              label={words.tickets}
              tickets={page.tickets}
              empty={words.noTickets}
              actions={({ id, orderId, status }) => (
                <div className="row">
                  {status === 'paid' && (
                    <Confirm
                      look="quiet"
                      label={words.revoke}
                      question={words.revokeQuestion}
                      act={() => call('revokeTicket', { params: { id }, body: { document } })}
                      consequence={words.revokeEffect}
                    />
                  )}
                  <ButtonLink look="quiet" href={`/orders/${orderId}`}>
                    {words.open}
                  </ButtonLink>
                </div>
              )}
            />
            <Pager of={page} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function OwnSales(): ReactNode {
  const words = useOrderWords();
  return (
    <Card title={words.ownSales}>
      <Loaded query={useApi('listOrders', { query: { page: usePage(), pageSize: 10 } })}>
        {(page) => (
          <>
            <TicketTable
              label={words.ownSales}
              tickets={page.orders.flatMap(({ id, tickets }) =>
                tickets.map((ticket) => ({ ...ticket, orderId: id })),
              )}
              empty={words.noSales}
              actions={({ orderId }) => <Link href={`/orders/${orderId}`}>{words.open}</Link>}
            />
            <Pager of={page} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
