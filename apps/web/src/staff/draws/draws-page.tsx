import { Dices } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Draw } from '#contracts';
import { call } from '../../api/client.js';
import { useApi } from '../../api/queries.js';
import { ActionForm, type Typed } from '../../ui/action-form.js';
import { Confirm } from '../../ui/confirm.js';
import { DialogButton } from '../../ui/dialog.js';
import { Field } from '../../ui/fields.js';
import { Page } from '../../ui/page.js';
import { usePage } from '../../ui/pager.js';
import { Empty } from '../../ui/states.js';
import { PagedTable } from '../parts/paged-table.js';
import type { Column } from '../parts/table.js';
import { useStaffWords } from '../staff-words.js';
import { useDrawWords } from './draw-words.js';
import { Holders } from './holders.js';

function openDraw(typed: Typed): Promise<Draw> {
  return call('openDraw', { body: { name: typed('name'), size: Number(typed('size')) } });
}

export function DrawsPage(): ReactNode {
  const words = { ...useStaffWords(), ...useDrawWords() };
  const columns: Column<Draw>[] = [
    { heading: words.name, cell: ({ name }) => <strong>{name}</strong> },
    {
      heading: words.status,
      cell: ({ closed }) => (
        <span className={closed ? 'badge' : 'badge success'}>
          {closed ? words.isClosed : words.isOpen}
        </span>
      ),
    },
    { heading: words.size, align: 'end', cell: ({ size }) => size },
    { heading: words.entrants, align: 'end', cell: ({ entrants }) => entrants },
    { heading: words.actions, align: 'end', cell: (draw) => <DrawActions draw={draw} /> },
  ];
  const open = (
    <DialogButton look="primary" label={words.open} title={words.open}>
      {(close) => (
        <ActionForm submit={words.open} act={openDraw} onDone={close}>
          <Field name="name" label={words.name} autoComplete="off" />
          <Field
            name="size"
            type="number"
            defaultValue="1000"
            label={words.size}
            hint={words.sizeHint}
          />
        </ActionForm>
      )}
    </DialogButton>
  );
  return (
    <Page title={words.sections.draws} lead={words.lead} actions={open}>
      <PagedTable
        label={words.sections.draws}
        query={useApi('listDraws', { query: { page: usePage() } })}
        empty={<Empty icon={Dices} title={words.none} />}
        rowsOf={({ draws }) => draws}
        keyOf={({ id }) => id}
        columns={columns}
      />
    </Page>
  );
}

function DrawActions({ draw: { id, name, closed } }: { draw: Draw }): ReactNode {
  const words = useDrawWords();
  return (
    <div className="row">
      {!closed && (
        <Confirm
          look="quiet"
          label={words.close}
          question={words.closeQuestion(name)}
          act={() => call('closeDraw', { params: { id } })}
          consequence={words.closeEffect}
        />
      )}
      <DialogButton look="quiet" label={words.holders} title={name}>
        {() => <Holders drawId={id} />}
      </DialogButton>
    </div>
  );
}
