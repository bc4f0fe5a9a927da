import { Controller } from '@nestjs/common';
import { Problem, staffApi, type ClientApplication, type InputOf } from '#contracts';
import { Database, newId, Route, sha256, sql } from '#platform';
import { newSecret } from '../secrets.js';
import { revokeSessions } from '../sessions/revocations.js';
import { Client } from './client.entity.js';

@Controller()
export class ClientsController {
  constructor(private readonly database: Database) {}

  @Route(staffApi.registerClient)
  async register({
    body,
  }: InputOf<typeof staffApi.registerClient>): Promise<ClientApplication & { key: string }> {
    const client = { id: newId(), ...body, revoked: false };
    const key = newSecret();
    await this.database.manager.insert(Client, { ...client, keyHash: sha256(key) });
    return { ...client, key };
  }

  @Route(staffApi.listClients)
  async list(): Promise<{ clients: ClientApplication[] }> {
    return { clients: await this.database.manager.find(Client, { order: { id: 'ASC' } }) };
  }

  @Route(staffApi.revokeClient)
  revoke({ params: { id } }: InputOf<typeof staffApi.revokeClient>): Promise<void> {
    return this.database.transaction(async (transaction) => {
      const { affected } = await transaction.manager.update(Client, id, { revoked: true });
      if (!affected) throw new Problem('not_found', 'There is no such client application');
      await revokeSessions(transaction, sql`client_id = ${id}`);
    });
  }
}
