import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { RefusalAlert } from '../../refusals/refusal-alert.js';
import { Button } from '../../ui/button.js';

/** Reading an answer as text drops this mark, without which Excel garbles Chinese. */
const BYTE_ORDER_MARK = '\uFEFF';

interface DownloadButtonProps {
  label: string;
  fileName: string;
  read: () => Promise<string>;
}

export function DownloadButton({ label, fileName, read }: DownloadButtonProps): ReactNode {
  const download = useMutation({
    mutationFn: read,
    onSuccess: (text) => {
      const file = new Blob(fileName.endsWith('.csv') ? [BYTE_ORDER_MARK, text] : [text]);
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement('a'), { href, download: fileName }).click();
      URL.revokeObjectURL(href);
    },
  });
  return (
    <>
      <Button isPending={download.isPending} onPress={() => download.mutate()}>
        <Download />
        {label}
      </Button>
      <RefusalAlert error={download.error} />
    </>
  );
}
