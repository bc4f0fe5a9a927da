const FAULTS_SHOWN = 20;

export interface OperatorFileFault {
  /** Absent when the fault is the whole file's. */
  readonly line?: number | undefined;
  readonly cause: string;
}

export class OperatorFileError extends Error {
  override readonly name = 'OperatorFileError';

  constructor(faults: readonly OperatorFileFault[]) {
    const lines = faults
      .toSorted((one, other) => (one.line ?? 0) - (other.line ?? 0))
      .slice(0, FAULTS_SHOWN)
      .map(({ line, cause }) => (line === undefined ? cause : `line ${line}: ${cause}`));
    if (faults.length > FAULTS_SHOWN) lines.push(`and ${faults.length - FAULTS_SHOWN} more`);
    super(["The operator file can't be used:", ...lines].join('\n  '));
  }
}
