import { groupBy, type ImportReport } from '#contracts';

const MAX_SHOWN = 20;
/** A feed's text must not drive the terminal. */
const CONTROL_CHARACTERS = /\p{Cc}/gu;

export function describeReport(report: ImportReport, isCheck: boolean): string {
  const { stations, trains, firstDate, lastDate, skipped, soldRuns, warnings } = report;
  const unsellable = groupBy(report.unsellableTrains, ({ reason }) => reason);
  const lines = [
    ...(firstDate && lastDate
      ? [`Stations: ${stations}. Trains: ${trains}. Service from ${firstDate} to ${lastDate}.`]
      : []),
    ...section(
      `Skipped rows: ${skipped.length}`,
      skipped.map(({ file, line, reason }) => `${file}, line ${line}: ${reason}`),
    ),
    ...section(
      `Trains that can't be sold: ${report.unsellableTrains.length}`,
      [...unsellable].map(
        ([reason, group]) =>
          `${reason}: ${shorten(group.map((each) => each.trainNumber)).join(', ')}`,
      ),
    ),
    ...section(
      'Station codes in the operator file but not in the feed',
      report.unknownStationCodes,
    ),
    ...section(
      `Sold runs that differ: ${soldRuns.length}. New times reach the tickets; other runs stay as sold`,
      soldRuns.map(({ runId, reason }) => `${runId}: ${reason}`),
    ),
    ...warnings.map((warning) => `Warning: ${warning}`),
    outcome(report, isCheck),
  ];
  return lines.map((line) => line.replace(CONTROL_CHARACTERS, ' ')).join('\n');
}

function outcome({ changed }: ImportReport, isCheck: boolean): string {
  if (isCheck) return 'Checked. Nothing was changed.';
  return changed ? 'Imported.' : 'This is already in use. Nothing was changed.';
}

function section(title: string, items: string[]): string[] {
  return items.length === 0 ? [] : [title, ...shorten(items).map((item) => `  ${item}`)];
}

function shorten(items: string[]): string[] {
  if (items.length <= MAX_SHOWN) return items;
  return [...items.slice(0, MAX_SHOWN), `and ${items.length - MAX_SHOWN} more (--json lists all)`];
}
