import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { freePort } from '#stack';
import { eventually } from './eventually.js';

interface Received {
  to: string;
  subject: string;
  text: string;
}

/** A real SMTP server on loopback, for one test file. Call it before `useRailhead`. */
export async function useMailServer() {
  const received: Received[] = [];
  /** The SMTP code with which to refuse each of these addresses. */
  const refusing = new Map<string, number>();
  const refused: string[] = [];
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onRcptTo({ address }, _session, done) {
      const responseCode = refusing.get(address);
      if (responseCode) refused.push(address);
      done(responseCode ? Object.assign(new Error('Refused'), { responseCode }) : undefined);
    },
    async onData(stream, { envelope }, done) {
      const { subject = '', text = '' } = await simpleParser(stream);
      received.push({ to: envelope.rcptTo[0]!.address, subject, text });
      done();
    },
  });
  const port = await freePort();
  beforeAll(() => new Promise<void>((resolve) => server.listen(port, '127.0.0.1', resolve)));
  afterAll(() => new Promise<void>((resolve) => server.close(resolve)));

  const waiting = (address: string) => received.filter(({ to }) => to === address);
  return {
    refusing,
    refused,
    waiting,
    variables: {
      RAILHEAD_SMTP_URL: `smtp://127.0.0.1:${port}`,
      RAILHEAD_MAIL_FROM: 'Test Railway <tickets@example.com>',
    },
    /** Waits for an email to an address, and takes it. */
    async next(address: string) {
      await eventually(() => expect(waiting(address)).not.toEqual([]));
      return received.splice(received.indexOf(waiting(address)[0]!), 1)[0]!;
    },
  };
}
