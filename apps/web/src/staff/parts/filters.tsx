import { useState, type ReactNode } from 'react';
import { Field } from '../../ui/fields.js';
import { setInUrl, useUrl } from '../../ui/url-state.js';

/** A choice that the URL holds. Changing it returns to the first page. */
export function useFilter(name: string, initial = ''): [string, (value: string) => void] {
  return [
    useUrl().get(name) ?? initial,
    (value) => setInUrl({ [name]: value || undefined, page: undefined }),
  ];
}

interface DateFilterProps {
  label: string;
  date: string;
  onChange: (date: string) => void;
}

/** Passes on whole dates only, so that nothing is looked up for one that is half typed. */
export function DateFilter({ label, date, onChange }: DateFilterProps): ReactNode {
  const [partial, setPartial] = useState<string>();
  return (
    <Field
      label={label}
      type="date"
      value={partial ?? date}
      onBlur={() => setPartial(undefined)}
      onChange={(typed) => {
        const isWhole = /^2\d{3}-/.test(typed);
        setPartial(isWhole ? undefined : typed);
        if (isWhole) onChange(typed);
      }}
    />
  );
}

interface TextFilterProps {
  label: string;
  text: string;
  onChange: (text: string) => void;
}

export function TextFilter({ label, text, onChange }: TextFilterProps): ReactNode {
  return (
    <Field label={label} type="search" isRequired={false} defaultValue={text} onChange={onChange} />
  );
}
