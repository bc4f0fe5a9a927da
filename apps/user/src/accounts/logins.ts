import { Injectable } from '@nestjs/common';
import { CurrentOperator, Database } from '#platform';
import { Account } from './account.entity.js';
import { readPhone } from './phone.js';

export interface Login {
  /** The same however it was typed. */
  name: string;
  account: Account | null;
}

/** Finds an account by its username, email address or phone number. */
@Injectable()
export class Logins {
  constructor(
    private readonly database: Database,
    private readonly operator: CurrentOperator,
  ) {}

  async find(typed: string): Promise<Login> {
    const column = typed.includes('@') ? 'email' : /[a-z]/.test(typed) ? 'username' : 'phone';
    const { phoneRegion } = await this.operator.get();
    const name = column === 'phone' ? (readPhone(typed, phoneRegion) ?? typed) : typed;
    return { name, account: await this.database.manager.findOneBy(Account, { [column]: name }) };
  }
}
