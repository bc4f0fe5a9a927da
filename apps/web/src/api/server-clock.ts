import { useEffect, useState } from 'react';

/** A Date header is cut to the second, so smaller differences are noise. */
const NOISE_MS = 1500;

let offset = 0;

export function setServerTime(header: string | null): void {
  const measured = Date.parse(header ?? '') - Date.now();
  if (Math.abs(measured - offset) > NOISE_MS) offset = measured;
}

/** The railway's time: a passenger's own clock may be wrong. */
export function serverNow(): number {
  return Date.now() + offset;
}

export function useServerNow(tickMs: number): number {
  const [now, setNow] = useState(serverNow);
  useEffect(() => {
    const timer = setInterval(() => setNow(serverNow()), tickMs);
    return () => clearInterval(timer);
  }, [tickMs]);
  return now;
}
