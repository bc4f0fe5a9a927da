import { BadgeCheck, Banknote, ChartColumn, Dices, FileUp, LifeBuoy } from 'lucide-react';
import { ScanLine, ScrollText, Search, TrainFront, Users, type LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Role, StaffSection, StaffSectionWithItems } from '#contracts';
import { AccessPage } from './access/access-page.js';
import { BoardingPage } from './boarding/boarding-page.js';
import { DrawsPage } from './draws/draws-page.js';
import { ImportPage } from './imports/import-page.js';
import { LogPage } from './log/log-page.js';
import { TakingsPage } from './money/takings-page.js';
import { FindOrderPage } from './orders/find-order-page.js';
import { StaffOrderPage } from './orders/staff-order-page.js';
import { RecoveryPage } from './recovery/recovery-page.js';
import { RunPage } from './runs/run-page.js';
import { RunsPage } from './runs/runs-page.js';
import { VerifyPage } from './window/verify-page.js';
import { WindowPage } from './window/window-page.js';

interface Section {
  /** Also its path. */
  name: StaffSection;
  Icon: LucideIcon;
  /** Those whom the API lets make its calls. */
  roles: Role[];
  /** Those who start here. */
  homeOf?: Role[];
  List: ComponentType<{ role: Role }>;
  One?: ComponentType<{ role: Role; id: string }>;
}

export const SECTIONS: (Section & ({ One?: undefined } | { name: StaffSectionWithItems }))[] = [
  {
    name: 'window',
    Icon: Banknote,
    roles: ['clerk', 'agent'],
    homeOf: ['clerk', 'agent'],
    List: WindowPage,
  },
  {
    name: 'runs',
    Icon: TrainFront,
    roles: ['operator', 'conductor', 'clerk'],
    homeOf: ['operator'],
    List: RunsPage,
    One: RunPage,
  },
  { name: 'takings', Icon: ChartColumn, roles: ['operator'], List: TakingsPage },
  {
    name: 'orders',
    Icon: Search,
    roles: ['operator', 'clerk', 'agent'],
    List: FindOrderPage,
    One: StaffOrderPage,
  },
  {
    name: 'boarding',
    Icon: ScanLine,
    roles: ['operator', 'conductor', 'clerk'],
    homeOf: ['conductor'],
    List: BoardingPage,
  },
  { name: 'verify', Icon: BadgeCheck, roles: ['clerk'], List: VerifyPage },
  { name: 'recovery', Icon: LifeBuoy, roles: ['operator'], List: RecoveryPage },
  { name: 'import', Icon: FileUp, roles: ['operator'], List: ImportPage },
  { name: 'draws', Icon: Dices, roles: ['operator'], List: DrawsPage },
  { name: 'access', Icon: Users, roles: ['operator'], List: AccessPage },
  { name: 'log', Icon: ScrollText, roles: ['operator'], List: LogPage },
];
