import type { Socket } from 'node:net';
import { Problem } from '#contracts';

const CAUSES: Record<string, string> = {
  HPE_INVALID_URL:
    'The URL has a character that must be percent-encoded (with curl, use --get --data-urlencode)',
  HPE_HEADER_OVERFLOW: 'The URL and headers are too large',
  ERR_HTTP_REQUEST_TIMEOUT: 'The request arrived too slowly',
};

/** Answers what Node's HTTP parser refuses, for which there is no request or reply. */
export function refuseUnreadable({ code }: { code: string }, socket: Socket): void {
  if (socket.writable) {
    const detail = CAUSES[code] ?? 'The request is not valid HTTP';
    const body = JSON.stringify(new Problem('invalid_request', detail));
    const head = [
      'HTTP/1.1 400 Bad Request',
      'content-type: application/problem+json',
      `content-length: ${Buffer.byteLength(body)}`,
      'connection: close',
    ];
    socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  }
  socket.destroy();
}
