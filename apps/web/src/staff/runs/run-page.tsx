import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import type { Role } from '#contracts';
import { useApi } from '../../api/queries.js';
import { useFormat } from '../../format/use-format.js';
import { NotFoundPage } from '../../shell/not-found-page.js';
import { Page } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { Tabs } from '../../ui/tabs.js';
import { Blocks } from './blocks.js';
import { Manifest } from './manifest.js';
import { Quotas } from './quotas.js';
import { RunActions } from './run-actions.js';
import { RunFigures } from './run-figures.js';
import { RunBadge, runPath, RunTimes } from './run-marks.js';
import { useRunWords } from './run-words.js';
import { SeatPicture } from './seat-picture.js';

const PICTURE_REFRESH_MS = 1000;
/** Away from the picture, only the status and the counts in a confirmation need be recent. */
const OTHER_REFRESH_MS = 5000;

export function RunPage({ id, role }: { id: string; role: Role }): ReactNode {
  if (role === 'operator') return <OperatorRun runId={id} />;
  return role === 'conductor' ? <ConductorRun runId={id} /> : <NotFoundPage />;
}

function OperatorRun({ runId }: { runId: string }): ReactNode {
  const words = useRunWords();
  const format = useFormat();
  const { view } = useParams();
  const query = useApi(
    'getOccupancy',
    { params: { runId } },
    {
      refetchInterval: ({ state }) =>
        !!state.data && (view ? OTHER_REFRESH_MS : PICTURE_REFRESH_MS),
    },
  );
  const path = runPath(runId);
  return (
    <Loaded query={query}>
      {({ run, stops, classes }) => (
        <Page
          title={`${run.trainNumber}\u2002${run.from.name} → ${run.to.name}`}
          lead={
            <span className="row wrap">
              {format.date(run.serviceDate)} <RunTimes run={run} /> <RunBadge status={run.status} />
            </span>
          }
          actions={run.status !== 'cancelled' && <RunActions run={run} classes={classes} />}
        >
          <Tabs
            label={words.views}
            links={[
              [path, words.seats],
              [`${path}/off-sale`, words.offSale],
              [`${path}/manifest`, words.manifest],
            ]}
          />
          {!view && (
            <>
              <RunFigures run={run} classes={classes} />
              <SeatPicture stops={stops} classes={classes} isLive={!query.isError} />
            </>
          )}
          {view === 'off-sale' && (
            <>
              <Quotas stops={stops} classes={classes} />
              <Blocks runId={runId} stops={stops} classes={classes} />
            </>
          )}
          {view === 'manifest' && <Manifest runId={runId} mayOpenOrders />}
        </Page>
      )}
    </Loaded>
  );
}

function ConductorRun({ runId }: { runId: string }): ReactNode {
  const format = useFormat();
  return (
    <Loaded query={useApi('getRun', { params: { runId } })}>
      {({ trainNumber, serviceDate, status }) => (
        <Page
          title={trainNumber}
          lead={format.date(serviceDate)}
          actions={<RunBadge status={status} />}
        >
          <Manifest runId={runId} mayOpenOrders={false} />
        </Page>
      )}
    </Loaded>
  );
}
