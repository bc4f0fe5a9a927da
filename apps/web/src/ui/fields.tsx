import type { ComponentProps, ReactNode } from 'react';
import {
  FieldError,
  Input,
  Label,
  Text,
  TextField,
  type TextFieldProps,
} from 'react-aria-components';

/** Required unless `isRequired` is false. */
export function Field({
  label,
  hint,
  ...props
}: TextFieldProps & { label: string; hint?: string }): ReactNode {
  return (
    <TextField isRequired {...props} className="field">
      <Label>{label}</Label>
      <Input />
      {hint && <Text slot="description">{hint}</Text>}
      <FieldError className="field-error" />
    </TextField>
  );
}

interface SelectProps extends ComponentProps<'select'> {
  label: string;
  options: (readonly [value: string, text: string])[];
}

/** The browser's own, which a phone shows better than any other. */
export function Select({ label, options, ...props }: SelectProps): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <select {...props}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface ChoiceProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  onChange: (checked: boolean) => void;
}

/** A checkbox, or a radio button with `type="radio"`. */
export function Choice({ children, className = '', onChange, ...props }: ChoiceProps): ReactNode {
  return (
    <label className={`choice ${className}`}>
      <input type="checkbox" {...props} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}
