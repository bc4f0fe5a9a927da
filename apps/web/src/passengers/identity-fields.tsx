import { useState, type ReactNode } from 'react';
import type { DocumentType, IdentityDocument } from '#contracts';
import { useVocabulary } from '../language/vocabulary.js';
import { defineWords } from '../language/words.js';
import { useOperator } from '../shell/operator.js';
import type { Typed } from '../ui/action-form.js';
import { Field, Select } from '../ui/fields.js';

const useWords = defineWords({
  en: {
    name: 'Full name',
    nameHint: 'As on the document.',
    type: 'Document',
    number: 'Document number',
    birthDate: 'Date of birth',
    birthHint: 'Needed for a child’s fare.',
  },
  zh: {
    name: '姓名',
    nameHint: '须与证件一致。',
    type: '证件类型',
    number: '证件号码',
    birthDate: '出生日期',
    birthHint: '购买儿童票时必填。',
  },
});

export function DocumentFields({ onType }: { onType?: (type: string) => void }): ReactNode {
  const words = useWords();
  const { documents } = useVocabulary();
  const { documentTypes } = useOperator();
  return (
    <div className="columns">
      <Select
        name="documentType"
        label={words.type}
        options={documentTypes.map((each) => [each, documents[each]])}
        onChange={(event) => onType?.(event.target.value)}
      />
      <Field name="documentNumber" label={words.number} maxLength={60} autoComplete="off" />
    </div>
  );
}

export function documentOf(typed: Typed): IdentityDocument {
  return { type: typed('documentType') as DocumentType, number: typed('documentNumber') };
}

export function IdentityFields(): ReactNode {
  const words = useWords();
  const { documentTypes } = useOperator();
  const [type, setType] = useState<string | undefined>(documentTypes[0]);
  return (
    <>
      <Field name="realName" label={words.name} hint={words.nameHint} maxLength={100} />
      <DocumentFields onType={setType} />
      {type !== 'resident-id' && (
        <Field
          name="birthDate"
          type="date"
          label={words.birthDate}
          hint={words.birthHint}
          isRequired={false}
        />
      )}
    </>
  );
}

export function identityOf(typed: Typed): {
  realName: string;
  document: IdentityDocument;
  birthDate?: string;
} {
  return {
    realName: typed('realName'),
    document: documentOf(typed),
    birthDate: typed('birthDate') || undefined,
  };
}
