import { MINUTE, userApi } from '#contracts';
import { keysSetting, Settings, type Environment, type ServiceClient } from '#platform';
import { namedFolder, namesServices, withServices, type Target } from '../running/with-services.js';

const OF_SERVICES = 'Services take their keys from their settings, so add the new ones there';

export async function rotateKeys(target: Target): Promise<void> {
  const folder = await namedFolder(target, OF_SERVICES);
  await folder.requireInstallation();
  // So that a running server always has every key in the folder, and seals with the newest.
  if (!(await folder.tryLock())) throw new Error(`Stop the server on ${folder.path} first`);
  await folder.addNewKeys().finally(() => folder.close());
  console.log('New keys are in place. The old ones work until you run railhead keys retire');
}

export async function retireKeys(target: Target): Promise<void> {
  if (namesServices(target)) {
    await withServices(target, resealDocuments);
    console.log('Every document is under the first key. Remove the others from the settings');
    return;
  }
  const folder = await namedFolder(target, OF_SERVICES);
  await withServices({ data: folder.path }, async (services, environment) => {
    await resealDocuments(services, environment);
    await folder.dropOldKeys();
  });
  console.log('The old keys are deleted. A running server accepts them until it is restarted');
}

async function resealDocuments(services: ServiceClient, environment: Environment): Promise<void> {
  const { RAILHEAD_DOCUMENT_KEY: keys } = new Settings(environment).read({
    RAILHEAD_DOCUMENT_KEY: keysSetting,
  });
  const { documentKeyName } = await import('#user');
  const body = { keyName: documentKeyName(keys[0]) };
  let total = 0;
  for (;;) {
    const step = await services.call(userApi.resealDocuments, { body }, { timeoutMs: MINUTE });
    total += step.resealed;
    if (step.finished) break;
  }
  console.log(`Documents encrypted again: ${total}`);
}
