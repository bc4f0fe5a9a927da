/**
 * Resolves on Ctrl-C or SIGTERM. Call it before starting, so that a signal during start-up waits
 * for a clean stop too. Later signals are ignored, since npm repeats the terminal's.
 */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}
