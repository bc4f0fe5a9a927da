import { useState, type ReactNode } from 'react';
import { call } from '../../api/client.js';
import { useAction, useApi } from '../../api/queries.js';
import { RefusalAlert } from '../../refusals/refusal-alert.js';
import { Alert } from '../../ui/alert.js';
import { Button } from '../../ui/button.js';
import { Card, Page } from '../../ui/page.js';
import { Pager, usePage } from '../../ui/pager.js';
import { useFilter } from '../parts/filters.js';
import { useStaffWords } from '../staff-words.js';
import { ImportFiles, type Upload } from './import-files.js';
import { Report } from './import-report.js';
import { useImportWords } from './import-words.js';
import { SoldRunTable } from './sold-run-table.js';

const PROGRESS_MS = 400;

export function ImportPage(): ReactNode {
  const words = { ...useStaffWords(), ...useImportWords() };
  const [id, setId] = useFilter('import');
  const [isApplied, setApplied] = useState(false);
  const upload = useAction(async ({ to, file }: Upload) => {
    setApplied(false);
    const params = { id: id || (await call('startImport', {})).id };
    setId(params.id);
    return call(to, { params, bytes: new Uint8Array(await file.arrayBuffer()) });
  });
  const current = useApi(
    'getImport',
    { params: { id } },
    { enabled: id !== '', refetchInterval: upload.isPending && PROGRESS_MS },
  );
  const progress = current.data?.progress;

  function startAgain(): void {
    upload.reset();
    setId('');
  }

  return (
    <Page
      title={words.sections.import}
      lead={words.lead}
      actions={id && !upload.isPending && <Button onPress={startAgain}>{words.startAgain}</Button>}
    >
      {isApplied && <Alert tone="success" title={words.applied} />}
      <ImportFiles current={current.data} isBusy={upload.isPending} onChoose={upload.mutate} />
      <RefusalAlert error={upload.error ?? current.error} />
      {upload.isPending && (
        <label className="card field">
          <span>{progress ? words.reading(progress.file) : words.uploading}</span>
          <progress value={progress?.fraction} />
        </label>
      )}
      {upload.isPending ||
      upload.isError ||
      !(current.data?.hasFeed || current.data?.hasOperatorFile) ? (
        <SoldRunChanges />
      ) : (
        <Report
          id={id}
          onApplied={() => {
            setApplied(true);
            startAgain();
          }}
        />
      )}
    </Page>
  );
}

function SoldRunChanges(): ReactNode {
  const words = useImportWords();
  const { data, error } = useApi('listSoldRunChanges', { query: { page: usePage() } });
  if (!data?.total) return <RefusalAlert error={error} />;
  return (
    <Card title={words.haveChanged}>
      <SoldRunTable label={words.haveChanged} changes={data.changes} />
      <Pager of={data} />
    </Card>
  );
}
