import { setTimeout as sleep } from 'node:timers/promises';
import type { Span } from '../history.js';
import type { Part } from '../installation/part.js';
import type { Scene } from '../scene.js';
import type { Injection } from './fault.js';

export function killOne(name: string, downMs: number): Injection {
  return (scene, dice) => kill(scene, [dice.pick(scene.installation.partsNamed(name))], downMs);
}

export function killAll(name: string, downMs: number): Injection {
  return (scene) => kill(scene, scene.installation.partsNamed(name), downMs);
}

export async function kill(scene: Scene, parts: Part[], downMs: number): Promise<Span> {
  const { installation, pacer } = scene;
  // With a burst of calls under way, so that some are cut off half done.
  await pacer.burst();
  await Promise.all(parts.map((part) => part.kill()));
  const from = installation.clock.now();
  await sleep(downMs);
  const to = installation.clock.now();
  await Promise.all(parts.map((part) => part.restart()));
  return { from, to };
}
