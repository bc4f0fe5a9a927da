import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Passenger, PassengerCategory } from '#contracts';
import { call } from '../api/client.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { ActionForm, type Typed } from '../ui/action-form.js';
import { Confirm } from '../ui/confirm.js';
import { DialogButton } from '../ui/dialog.js';
import { Field, Select } from '../ui/fields.js';
import { IdentityFields, identityOf } from './identity-fields.js';

const useWords = defineWords({
  en: {
    add: 'Add a passenger',
    edit: 'Edit',
    remove: 'Remove',
    removing: (name: string) => `Remove ${name}?`,
    name: 'Full name',
    category: 'Ticket type',
    phone: 'Phone (optional)',
    unaffected: 'Tickets already bought stay as they are.',
  },
  zh: {
    add: '添加乘车人',
    edit: '编辑',
    remove: '删除',
    removing: (name) => `删除乘车人 ${name}？`,
    name: '姓名',
    category: '旅客类型',
    phone: '手机号（选填）',
    unaffected: '已购车票不受影响。',
  },
});

function TravelFields({ passenger }: { passenger?: Passenger }): ReactNode {
  const words = useWords();
  const { categories } = useVocabulary();
  return (
    <div className="columns">
      <Select
        name="category"
        label={words.category}
        options={Object.entries(categories)}
        defaultValue={passenger?.category}
      />
      <Field
        name="phone"
        type="tel"
        label={words.phone}
        isRequired={false}
        defaultValue={passenger?.phone ?? ''}
      />
    </div>
  );
}

/** A phone number that is left as it was shown, perhaps masked, isn't sent back. */
function travelOf(
  typed: Typed,
  passenger?: Passenger,
): { category: PassengerCategory; phone?: string | null } {
  const phone = typed('phone') || null;
  return {
    category: typed('category') as PassengerCategory,
    phone: phone === passenger?.phone ? undefined : phone,
  };
}

export function AddPassenger({ onAdded }: { onAdded?: (passenger: Passenger) => void }): ReactNode {
  const words = useWords();
  const { save } = useVocabulary();
  return (
    <DialogButton
      label={
        <>
          <Plus />
          {words.add}
        </>
      }
      title={words.add}
    >
      {(close) => (
        <ActionForm
          submit={save}
          act={(typed) =>
            call('addPassenger', { body: { ...identityOf(typed), ...travelOf(typed) } })
          }
          onDone={(passenger) => {
            onAdded?.(passenger);
            close();
          }}
        >
          <IdentityFields />
          <TravelFields />
        </ActionForm>
      )}
    </DialogButton>
  );
}

export function EditPassenger({ passenger }: { passenger: Passenger }): ReactNode {
  const words = useWords();
  const { save } = useVocabulary();
  const edit = (typed: Typed): Promise<Passenger> =>
    call('editPassenger', {
      params: { id: passenger.id },
      body: { realName: typed('realName'), ...travelOf(typed, passenger) },
    });
  return (
    <DialogButton look="quiet" label={words.edit} title={passenger.realName}>
      {(close) => (
        <ActionForm submit={save} act={edit} onDone={close}>
          <Field
            name="realName"
            label={words.name}
            hint={words.unaffected}
            defaultValue={passenger.realName}
            maxLength={100}
          />
          <TravelFields passenger={passenger} />
        </ActionForm>
      )}
    </DialogButton>
  );
}

export function RemovePassenger({
  passenger: { id, realName },
}: {
  passenger: Passenger;
}): ReactNode {
  const words = useWords();
  return (
    <Confirm
      look="quiet"
      label={words.remove}
      question={words.removing(realName)}
      act={() => call('removePassenger', { params: { id } })}
      consequence={words.unaffected}
    />
  );
}
