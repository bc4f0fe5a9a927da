import type { ReactNode } from 'react';
import { ActionForm } from './action-form.js';
import { DialogButton } from './dialog.js';

interface ConfirmProps {
  label: string;
  consequence: string;
  act: () => Promise<unknown>;
}

/** A button for what can't be undone. It says what will follow, and asks again. */
export function Confirm({ label, consequence, act }: ConfirmProps): ReactNode {
  return (
    <DialogButton label={label} title={label}>
      {(close) => (
        <ActionForm look="danger" submit={label} act={act} onDone={close}>
          <p>{consequence}</p>
        </ActionForm>
      )}
    </DialogButton>
  );
}
