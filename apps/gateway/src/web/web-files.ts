import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from '#contracts';
import { clientAddress } from '../admission/client-address.js';
import { RateLimits } from '../admission/rate-limits.js';

const ROOT = fileURLToPath(new URL('../../web/public', import.meta.url));

const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'font', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** A built file's name holds a hash of its content. */
const ASSET = /^assets\/[\w-]+\.\w+$/;
const NOT_A_PAGE = /^(api|assets|docs|health|internal|metrics)(\/|$)/;

/** Serves the web app: its built files, and its one page at any address that is a page's. */
@Injectable()
export class WebFiles {
  constructor(
    private readonly host: HttpAdapterHost,
    private readonly limits: RateLimits,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    fastify.get<{ Params: { '*': string } }>('/*', (request, reply) =>
      this.send(request.params['*'], request, reply),
    );
    await fastify.register(fastifyStatic, {
      root: ROOT,
      serve: false,
      preCompressed: true,
      cacheControl: false,
      setHeaders: (reply, file) => {
        const isPage = basename(file).startsWith('index.html');
        reply.header('cache-control', isPage ? 'no-cache' : 'public, max-age=31536000, immutable');
      },
    });
  }

  private send(path: string, request: FastifyRequest, reply: FastifyReply): FastifyReply {
    this.limits.countAddress(clientAddress(request));
    if (ASSET.test(path)) return reply.sendFile(path);
    const wantsPage = path === '' || request.headers.accept?.includes('text/html');
    if (!wantsPage || NOT_A_PAGE.test(path)) {
      throw new Problem('not_found', 'There is no such route');
    }
    return reply
      .header('content-security-policy', POLICY)
      .header('referrer-policy', 'same-origin')
      .sendFile('index.html');
  }
}
