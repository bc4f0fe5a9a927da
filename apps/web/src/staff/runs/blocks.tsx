import type { ReactNode } from 'react';
import type { ClassOccupancy, SeatBlock, StationName } from '#contracts';
import { call } from '../../api/client.js';
import { useApi } from '../../api/queries.js';
import { useVocabulary } from '../../language/vocabulary.js';
import { defineWords } from '../../language/words.js';
import { ActionForm, type Typed } from '../../ui/action-form.js';
import { Confirm } from '../../ui/confirm.js';
import { DialogButton } from '../../ui/dialog.js';
import { Field, Select } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { Table } from '../parts/table.js';
import { useStaffWords } from '../staff-words.js';
import { carriagesOf } from './occupancy.js';

const useWords = defineWords({
  en: {
    title: 'Blocked seats',
    none: 'No seat is blocked. Block one for crew, a group or a repair.',
    block: 'Block seats',
    seats: 'Seats',
    seatsHint: 'Such as 1A 1B 2F. Leave it empty for the whole carriage.',
    unblock: 'Unblock',
    question: 'Put these seats back on sale?',
    effect: 'The waitlist is served first.',
  },
  zh: {
    title: '封锁席位',
    none: '没有被封锁的席位。可为乘务、团体或检修封锁席位。',
    block: '封锁席位',
    seats: '席位',
    seatsHint: '例如 1A 1B 2F。留空则封锁整节车厢。',
    unblock: '解除封锁',
    question: '重新发售这些席位？',
    effect: '席位将优先兑现给候补旅客。',
  },
});

interface BlocksProps {
  runId: string;
  stops: StationName[];
  classes: ClassOccupancy[];
}

function seatList({ seats }: SeatBlock): string {
  return seats.map(({ carriage, seat }) => `${carriage}‑${seat ?? ''}`).join(', ');
}

export function Blocks(props: BlocksProps): ReactNode {
  const { runId } = props;
  const words = { ...useStaffWords(), ...useWords() };
  const newBlock = (
    <DialogButton label={words.block} title={words.block}>
      {(close) => <BlockForm {...props} onDone={close} />}
    </DialogButton>
  );
  const unblock = (block: SeatBlock): ReactNode => (
    <Confirm
      look="quiet"
      label={words.unblock}
      question={words.question}
      act={() => call('unblockSeats', { params: { runId, id: block.id } })}
      isHarmless
      consequence={
        <>
          <p>{seatList(block)}</p>
          <p>{words.effect}</p>
        </>
      }
    />
  );
  return (
    <Card title={words.title} actions={newBlock}>
      <Loaded query={useApi('listBlocks', { params: { runId } })}>
        {({ blocks }) => (
          <Table
            label={words.title}
            rows={blocks}
            keyOf={({ id }) => id}
            empty={words.none}
            columns={[
              { heading: words.seats, cell: seatList },
              { heading: words.trip, cell: ({ from, to }) => `${from.name} → ${to.name}` },
              { heading: words.actions, align: 'end', cell: unblock },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function BlockForm(props: BlocksProps & { onDone: () => void }): ReactNode {
  const { runId, stops, classes, onDone } = props;
  const words = { ...useVocabulary(), ...useStaffWords(), ...useWords() };
  const carriages = carriagesOf(classes);
  const stopOptions = stops.map(({ code, name }) => [code, name] as const);

  function block(typed: Typed): Promise<SeatBlock> {
    const carriage = typed('carriage');
    const places = carriages.find(({ number }) => number === carriage)?.places ?? [];
    const labels =
      typed('seats').match(/[^\s,;，；、]+/g) ?? places.flatMap(({ seat }) => seat ?? []);
    const seats = labels.map((seat) => ({ carriage, seat }));
    const body = { from: typed('from'), to: typed('to'), seats };
    return call('blockSeats', { params: { runId }, body });
  }

  return (
    <ActionForm submit={words.block} act={block} onDone={onDone}>
      <Select
        name="carriage"
        label={words.carriage}
        options={carriages.map(({ number }) => [number, number])}
      />
      <Field name="seats" label={words.seats} hint={words.seatsHint} isRequired={false} />
      <div className="columns">
        <Select name="from" label={words.from} options={stopOptions.slice(0, -1)} />
        <Select
          name="to"
          label={words.to}
          options={stopOptions.slice(1)}
          defaultValue={stops.at(-1)?.code}
        />
      </div>
    </ActionForm>
  );
}
