import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { clientAddress } from './client-address.js';
import { RateLimits } from './rate-limits.js';

/** Counts the gateway's own pages against an address's limit. */
@Injectable()
export class AddressLimitGuard implements CanActivate {
  constructor(private readonly limits: RateLimits) {}

  canActivate(context: ExecutionContext): boolean {
    this.limits.countAddress(clientAddress(context.switchToHttp().getRequest()));
    return true;
  }
}
