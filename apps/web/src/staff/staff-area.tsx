import type { ReactNode } from 'react';
import type { Profile } from '#contracts';
import { Page } from '../ui/page.js';

/** Everything under /staff. Routes and links in here are relative to it. */
export default function StaffArea({ profile }: { profile: Profile }): ReactNode {
  return <Page title={profile.username} />;
}
