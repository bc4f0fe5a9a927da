import { Controller } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { bundleApi, Problem, type BundledCall, type InputOf } from '#contracts';
import { joinBytes, jsonBytes } from '../json-bytes.js';
import { RequestLog } from '../monitoring/request-log.js';
import { readCause } from './cause-headers.js';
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
    private readonly requests: RequestLog,
  ) {}

  @Route(callBundle)
  async unpack({ bytes }: InputOf<typeof callBundle>): Promise<Uint8Array> {
    const calls = JSON.parse(bytes.toString()) as BundledCall[];
    const answers = await Promise.all(calls.map((call) => this.answer(call)));
    const statuses = jsonBytes(answers.map(({ status }) => status));
    return joinBytes([statuses, ...answers.map(({ body }) => body)], '\n');
  }

  private async answer(call: BundledCall): Promise<{ status: number; body: Buffer }> {
    const visit = this.requests.begin(call.route, readCause(call.headers));
    const route = bundledRoutes.get(call.route);
    try {
      if (!route) throw new Problem('not_found', 'There is no such route');
      let controller = this.controllers.get(call.route);
      if (!controller) {
        controller = this.modules.get<object>(route.controller, { strict: false });
        this.controllers.set(call.route, controller);
      }
      const { endpoint, handler } = route;
      const output = await handler.call(controller, readInput(endpoint, call, visit.cause));
      this.requests.end(visit, endpoint.status);
      return { status: endpoint.status, body: jsonBytes(output as object | string) };
    } catch (error) {
      const problem = this.requests.report(error, visit);
      this.requests.end(visit, problem.status);
      return {
        status: problem.status,
        body: jsonBytes(route?.refusalPage?.(problem.toJSON()) ?? problem),
      };
    }
  }
}
