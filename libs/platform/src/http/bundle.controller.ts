import { Controller } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { bundleApi, Problem, type BundledCall, type InputOf } from '#contracts';
import { Log } from '../log.js';
import { reportedProblemOf } from './problem-filter.js';
import { readInput } from './read-input.js';
import { bundledRoutes, Route } from './route.js';

// The route is the same for every service; only a client needs to know which it is calling.
const { callBundle } = bundleApi('ticket');

/** Unpacks the gateway's bundles. Each call is validated and handled as if it had come alone. */
@Controller()
export class BundleController {
  private readonly controllers = new Map<string, object>();

  constructor(
    private readonly modules: ModuleRef,
    private readonly log: Log,
  ) {}

  @Route(callBundle)
  async unpack({ bytes }: InputOf<typeof callBundle>): Promise<string> {
    const calls = JSON.parse(bytes.toString()) as BundledCall[];
    return (await Promise.all(calls.map((call) => this.answer(call)))).join('');
  }

  private async answer(call: BundledCall): Promise<string> {
    try {
      const route = bundledRoutes.get(call.route);
      if (!route) throw new Problem('not_found', 'There is no such route');
      let controller = this.controllers.get(call.route);
      if (!controller) {
        controller = this.modules.get<object>(route.controller, { strict: false });
        this.controllers.set(call.route, controller);
      }
      const output = await route.handler.call(controller, readInput(route.endpoint, call));
      return `${route.endpoint.status}${JSON.stringify(output)}\n`;
    } catch (error) {
      const problem = reportedProblemOf(error, this.log);
      return `${problem.status}${JSON.stringify(problem)}\n`;
    }
  }
}
