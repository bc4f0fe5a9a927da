import type { ReactNode } from 'react';
import { Page } from '../../ui/page.js';
import { useStaffWords } from '../staff-words.js';
import { useAccessWords } from './access-words.js';
import { Clients } from './clients.js';
import { StaffAccounts } from './staff-accounts.js';

export function AccessPage(): ReactNode {
  return (
    <Page title={useStaffWords().sections.access} lead={useAccessWords().lead}>
      <StaffAccounts />
      <Clients />
    </Page>
  );
}
