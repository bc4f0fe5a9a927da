import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { Import } from '#contracts';
import { call } from '../../api/client.js';
import { Button } from '../../ui/button.js';
import { Card } from '../../ui/page.js';
import { DownloadButton } from '../parts/download-button.js';
import { useImportWords } from './import-words.js';

export interface Upload {
  to: 'uploadFeed' | 'uploadOperatorFile';
  file: File;
}

interface ImportFilesProps {
  current?: Import;
  isBusy: boolean;
  onChoose: (upload: Upload) => void;
}

export function ImportFiles({ current, isBusy, onChoose }: ImportFilesProps): ReactNode {
  const words = useImportWords();
  const uploaded = <span className="badge success">{words.uploaded}</span>;
  const chooser = (to: Upload['to'], label: string, types: string[]): ReactNode => (
    <FileTrigger
      acceptedFileTypes={types}
      onSelect={(files) => {
        if (files?.[0]) onChoose({ to, file: files[0] });
      }}
    >
      <Button look="primary" isDisabled={isBusy}>
        <FileUp />
        {label}
      </Button>
    </FileTrigger>
  );
  return (
    <div className="pair">
      <Card title={words.feed} actions={current?.hasFeed && uploaded}>
        <p className="muted">{words.feedHint}</p>
        <div className="row wrap">{chooser('uploadFeed', words.chooseFeed, ['.zip'])}</div>
      </Card>
      <Card title={words.operatorFile} actions={current?.hasOperatorFile && uploaded}>
        <p className="muted">{words.operatorFileHint}</p>
        <div className="row wrap">
          {chooser('uploadOperatorFile', words.chooseOperatorFile, ['.yaml', '.yml', '.json'])}
          <DownloadButton
            label={words.inUse}
            fileName="operator.yaml"
            read={() => call('getOperatorFile', {})}
          />
          {current?.hasFeed && (
            <DownloadButton
              label={words.draft}
              fileName="operator-draft.yaml"
              read={() => call('draftOperatorFile', { params: { id: current.id } })}
            />
          )}
        </div>
      </Card>
    </div>
  );
}
