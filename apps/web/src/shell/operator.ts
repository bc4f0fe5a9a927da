import { createContext, use } from 'react';
import type { OperatorSettings } from '#contracts';

export const OperatorContext = createContext<OperatorSettings | null>(null);

export function useOperator(): OperatorSettings {
  const operator = use(OperatorContext);
  if (!operator) throw new Error('The operator is known only inside the app');
  return operator;
}
