export default async function tearDownStack() {
  await globalThis.sharedServers.stop();
}
