import type { ReactNode } from 'react';
import { Form } from 'react-aria-components';
import { useAction } from '../api/queries.js';
import { RefusalAlert } from '../refusals/refusal-alert.js';
import { Alert } from './alert.js';
import { Button } from './button.js';

/** What was typed in the field of that name. */
export type Typed = (name: string) => string;

interface ActionFormProps<Result> {
  submit: string;
  look?: 'primary' | 'secondary' | 'danger';
  isDisabled?: boolean;
  act: (typed: Typed) => Promise<Result>;
  onDone?: (result: Result) => unknown;
  /** Shown once it has succeeded. */
  done?: string;
  children?: ReactNode;
}

/** Fields, a button, and the refusal if there is one. What was typed survives a refusal. */
export function ActionForm<Result>(props: ActionFormProps<Result>): ReactNode {
  const { submit, look = 'primary', isDisabled, act, onDone, done, children } = props;
  const action = useAction(act, onDone);
  return (
    <Form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        const data = new FormData(event.currentTarget);
        if (!action.isPending) action.mutate((name) => (data.get(name) as string | null) ?? '');
      }}
    >
      {children}
      <RefusalAlert error={action.error} />
      {action.isSuccess && done && <Alert tone="success" title={done} />}
      <Button type="submit" look={look} isPending={action.isPending} isDisabled={isDisabled}>
        {submit}
      </Button>
    </Form>
  );
}
