import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Passenger, PassengerCategory } from '#contracts';
import { call } from '../../api/client.js';
import { useAction } from '../../api/queries.js';
import { book } from '../../booking/book.js';
import { useVocabulary } from '../../language/vocabulary.js';
import { IdentityFields, identityOf } from '../../passengers/identity-fields.js';
import { RefusalAlert } from '../../refusals/refusal-alert.js';
import { ActionForm, type Typed } from '../../ui/action-form.js';
import { Button } from '../../ui/button.js';
import { Select } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import type { ChosenTrain } from './train-step.js';
import { useWindowWords } from './window-words.js';

interface PartyStepProps {
  chosen?: ChosenTrain;
  onHeld: (orderId: string) => void;
}

/** Keeps the party while another train is chosen. */
export function PartyStep({ chosen, onHeld }: PartyStepProps): ReactNode {
  const words = { ...useVocabulary(), ...useWindowWords() };
  const [party, setParty] = useState<Passenger[]>([]);
  const without = (id: string): Passenger[] => party.filter((each) => each.id !== id);
  const hold = useAction(
    ({ train, seatClass }: ChosenTrain) => {
      const passengers = party.map(({ id }) => ({ passengerId: id, seatClass }));
      return book({ runId: train.runId, from: train.from.code, to: train.to.code, passengers });
    },
    ({ id }) => onHeld(id),
  );
  if (!chosen) return null;
  return (
    <Card title={words.passengers}>
      {party.map(({ id, realName, category, document }) => (
        <div key={id} className="spread">
          <p>
            <strong>{realName}</strong>{' '}
            <span className="muted">
              {words.categories[category]} · {document.number}
            </span>
          </p>
          <Button
            look="quiet"
            aria-label={words.remove(realName)}
            onPress={() => setParty(without(id))}
          >
            <X />
          </Button>
        </div>
      ))}
      <WalkUpForm
        key={party.at(-1)?.id}
        onAdded={(passenger) => setParty([...without(passenger.id), passenger])}
      />
      <RefusalAlert error={hold.error} />
      <Button
        look="primary"
        isDisabled={party.length === 0}
        isPending={hold.isPending}
        onPress={() => hold.mutate(chosen)}
      >
        {words.hold}
      </Button>
    </Card>
  );
}

function focusFirstField(fields: HTMLElement | null): void {
  fields?.querySelector('input')?.focus();
}

function WalkUpForm({ onAdded }: { onAdded: (passenger: Passenger) => void }): ReactNode {
  const words = { ...useVocabulary(), ...useWindowWords() };
  const add = (typed: Typed): Promise<Passenger> =>
    call('addPassenger', {
      body: { ...identityOf(typed), category: typed('category') as PassengerCategory },
    });
  return (
    <ActionForm submit={words.add} look="secondary" act={add} onDone={onAdded}>
      <div className="stack" ref={focusFirstField}>
        <IdentityFields />
      </div>
      <Select name="category" label={words.category} options={Object.entries(words.categories)} />
    </ActionForm>
  );
}
