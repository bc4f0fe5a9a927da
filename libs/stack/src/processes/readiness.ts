/** Asks a gateway or a service. Rejects while nothing listens there. */
export async function isServing(url: string): Promise<boolean> {
  return (await fetch(`${url}/health/ready`)).ok;
}
