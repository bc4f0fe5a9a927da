import type { ReactNode } from 'react';
import type { ClassOccupancy, Quota, StationName } from '#contracts';
import { useFormat } from '../../format/use-format.js';
import { useVocabulary } from '../../language/vocabulary.js';
import { defineWords } from '../../language/words.js';
import { Card } from '../../ui/page.js';
import { Table } from '../parts/table.js';
import { useStaffWords } from '../staff-words.js';

const useWords = defineWords({
  en: {
    title: 'Quotas',
    none: 'This run has no quotas. They are set in the operator file.',
    untouched: 'Unsold / places',
    opens: 'Opens to everyone',
    never: 'Never',
    anyStop: 'Any stop',
  },
  zh: {
    title: '预留票额',
    none: '本次列车没有预留票额。票额在运营配置文件中设置。',
    untouched: '未售 / 席位数',
    opens: '转为共用',
    never: '不转为共用',
    anyStop: '任意站',
  },
});

/** In the order of their bits, for a quota that names its channels by a sum. */
const CHANNELS = ['station', 'web', 'phone', 'agent', 'mobile'] as const;

interface QuotasProps {
  stops: StationName[];
  classes: ClassOccupancy[];
}

export function Quotas({ stops, classes }: QuotasProps): ReactNode {
  const words = { ...useVocabulary(), ...useStaffWords(), ...useWords() };
  const format = useFormat();
  const rows = classes.flatMap(({ quotas, places }) =>
    quotas.map((each) => ({
      ...each,
      unsold: each.places.filter((index) => places[index]?.taken.length === 0).length,
    })),
  );
  const stopNames = (codes?: string[]): string =>
    codes?.map((code) => stops.find((stop) => stop.code === code)?.name ?? code).join(', ') ??
    words.anyStop;
  const channelNames = ({ channels }: Quota): string =>
    (typeof channels === 'number' ? CHANNELS.filter((_, bit) => channels & (1 << bit)) : channels)
      ?.map((channel) => words.channels[channel])
      .join(', ') ?? words.all;
  return (
    <Card title={words.title}>
      <Table
        label={words.title}
        rows={rows}
        empty={words.none}
        columns={[
          { heading: words.seatClass, cell: ({ quota }) => format.seatClass(quota.seatClass) },
          {
            heading: words.trip,
            cell: ({ quota }) => `${stopNames(quota.from)} → ${stopNames(quota.to)}`,
          },
          { heading: words.channel, cell: ({ quota }) => channelNames(quota) },
          {
            heading: words.opens,
            cell: ({ opensAt }) => (opensAt ? format.moment(opensAt) : words.never),
          },
          {
            heading: words.untouched,
            align: 'end',
            cell: ({ unsold, places }) => `${unsold} / ${places.length}`,
          },
        ]}
      />
    </Card>
  );
}
