import { Injectable } from '@nestjs/common';
import { passengerApi, userApi, type Caller, type Cause, type IdentityDocument } from '#contracts';
import { ServiceClient } from '#platform';

/** This service knows documents only by their fingerprints, which the user service makes. */
@Injectable()
export class Documents {
  constructor(private readonly services: ServiceClient) {}

  async fingerprint(body: IdentityDocument, cause?: Cause): Promise<string> {
    return (await this.services.call(userApi.fingerprintDocument, { body }, { cause })).fingerprint;
  }

  /** The owner's document, if staff have seen it. */
  async verifiedFor({ accountId: id, cause }: Caller): Promise<string | null> {
    return (await this.services.call(userApi.findVerifiedDocument, { params: { id } }, { cause }))
      .fingerprint;
  }

  /** The owner's document as they typed it, which proves nothing. Staff have none. */
  async claimedBy(caller: Caller): Promise<string | undefined> {
    const query = { pageSize: 1 };
    const { passengers } = await this.services.call(
      passengerApi.listPassengers,
      { query },
      { caller },
    );
    const passengerIds = passengers.filter(({ isOwner }) => isOwner).map(({ id }) => id);
    const [owner] = await this.services.call(userApi.findTravellers, { body: { passengerIds } });
    return owner?.fingerprint;
  }
}
