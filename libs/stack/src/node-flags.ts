/**
 * For a process that serves. With V8's default room for new objects, those of a batch in hand are
 * copied and promoted, and collecting them takes a third of the ticket service's time.
 */
export const SERVER_FLAGS = ['--max-semi-space-size=48'];
