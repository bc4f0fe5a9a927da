import type { ReactNode } from 'react';
import { Page } from '../../ui/page.js';
import { useStaffWords } from '../staff-words.js';
import { DeadLetters } from './dead-letters.js';
import { useRecoveryWords } from './recovery-words.js';
import { StuckRefunds } from './stuck-refunds.js';

export function RecoveryPage(): ReactNode {
  return (
    <Page title={useStaffWords().sections.recovery} lead={useRecoveryWords().lead}>
      <StuckRefunds />
      <DeadLetters />
    </Page>
  );
}
