import type { ReactNode } from 'react';
import { AccountPage } from '../account/account-page.js';
import { useVocabulary } from '../language/vocabulary.js';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { AddPassenger, EditPassenger, RemovePassenger } from './passenger-dialogs.js';
import { PassengerName } from './passenger-name.js';
import { useSavedPassengers } from './saved-passengers.js';

export default function PassengersPage(): ReactNode {
  return (
    <AccountPage>
      <Card title={useVocabulary().passengers} actions={<AddPassenger />}>
        <Loaded query={useSavedPassengers()}>
          {(passengers) => (
            <ul className="divided">
              {passengers.map((passenger) => (
                <li key={passenger.id} className="spread">
                  <PassengerName passenger={passenger} />
                  <span className="row">
                    {!passenger.isOwner && <RemovePassenger passenger={passenger} />}
                    <EditPassenger passenger={passenger} />
                  </span>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
      </Card>
    </AccountPage>
  );
}
