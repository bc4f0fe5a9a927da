import type { ReactNode } from 'react';
import type { Passenger } from '#contracts';
import { useSession, useSignInHref } from '../account/session.js';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { AddPassenger } from '../passengers/passenger-dialogs.js';
import { PassengerName } from '../passengers/passenger-name.js';
import { useSavedPassengers } from '../passengers/saved-passengers.js';
import { useOperator } from '../shell/operator.js';
import { Alert } from '../ui/alert.js';
import { ButtonLink } from '../ui/button.js';
import { Choice } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { setInUrl, toggled, useUrl } from '../ui/url-state.js';

const useWords = defineWords({
  en: {
    title: 'Who is travelling?',
    signIn: 'Sign in to choose passengers',
    kept: 'What you have chosen here is kept.',
  },
  zh: {
    title: '选择乘车人',
    signIn: '登录后选择乘车人',
    kept: '已选的车次和座位会为您保留在页面上。',
  },
});

/** The passengers that the URL names, in the order that they were chosen. */
export function useParty(): Passenger[] {
  const saved = useSavedPassengers().data ?? [];
  return useUrl()
    .getAll('passenger')
    .flatMap((id) => saved.filter((passenger) => passenger.id === id));
}

export function PartyPicker(): ReactNode {
  const words = useWords();
  const { signIn } = useVocabulary();
  const signInHref = useSignInHref();
  const session = useSession();
  const saved = useSavedPassengers();
  const ids = useParty().map(({ id }) => id);
  const isFull = ids.length >= useOperator().rules.selling.maxPassengers;
  const toggle = (id: string): void => setInUrl({ passenger: toggled(ids, id) });
  if (session.data === null) {
    return (
      <Card title={words.title}>
        <Alert
          title={words.signIn}
          action={
            <ButtonLink look="primary" href={signInHref}>
              {signIn}
            </ButtonLink>
          }
        >
          {words.kept}
        </Alert>
      </Card>
    );
  }
  return (
    <Card
      title={words.title}
      actions={<AddPassenger onAdded={isFull ? undefined : ({ id }) => toggle(id)} />}
    >
      <Loaded query={saved}>
        {(passengers) => (
          <div className="party">
            {passengers.map((passenger) => (
              <Choice
                key={passenger.id}
                className="boxed"
                checked={ids.includes(passenger.id)}
                disabled={isFull && !ids.includes(passenger.id)}
                onChange={() => toggle(passenger.id)}
              >
                <PassengerName passenger={passenger} />
              </Choice>
            ))}
          </div>
        )}
      </Loaded>
    </Card>
  );
}
