import type { ReactNode } from 'react';
import { ActionForm } from './action-form.js';
import { DialogButton } from './dialog.js';

interface ConfirmProps<Result> {
  label: string;
  look?: 'primary' | 'secondary' | 'quiet';
  question?: string;
  consequence: ReactNode;
  /** Nothing is lost by it, so its button is not red. */
  isHarmless?: boolean;
  act: () => Promise<Result>;
  onDone?: (result: Result) => void;
}

/** A button for what has consequences. It says what will follow, and asks again. */
export function Confirm<Result>(props: ConfirmProps<Result>): ReactNode {
  const { label, look, question = label, consequence, isHarmless, act, onDone } = props;
  return (
    <DialogButton label={label} look={look} title={question}>
      {(close) => (
        <ActionForm
          look={isHarmless ? 'primary' : 'danger'}
          submit={label}
          act={act}
          onDone={(result) => {
            close();
            onDone?.(result);
          }}
        >
          <div>{consequence}</div>
        </ActionForm>
      )}
    </DialogButton>
  );
}
