import { Module } from '@nestjs/common';
import { AccessTokens } from '#platform';
import { Admission } from './admission/admission.js';
import { LoadShedder } from './admission/load-shedder.js';
import { RateLimits } from './admission/rate-limits.js';
import { Revocations } from './admission/revocations.js';
import { AnswerCache } from './forwarding/answer-cache.js';
import { Bundler } from './forwarding/bundler.js';
import { PublicRoutes } from './forwarding/public-routes.js';
import { HealthController } from './health.controller.js';
import { Index12306Routes } from './index12306/index12306-routes.js';
import { ReferenceController } from './reference/reference.controller.js';
import { WebFiles } from './web/web-files.js';

@Module({
  controllers: [HealthController, ReferenceController],
  providers: [
    AccessTokens,
    Admission,
    AnswerCache,
    Bundler,
    LoadShedder,
    Index12306Routes,
    PublicRoutes,
    RateLimits,
    Revocations,
    WebFiles,
  ],
})
export class GatewayModule {}
