import { Module } from '@nestjs/common';
import { AccessTokens, type ServiceDefinition } from '#platform';
import { Account } from './accounts/account.entity.js';
import { AccountsController } from './accounts/accounts.controller.js';
import { Accounts1798761601000 } from './accounts/accounts.migration.js';
import { DeletionController } from './accounts/deletion.controller.js';
import { Logins } from './accounts/logins.js';
import { BuyersController } from './demo/buyers.controller.js';
import { DemoLogins } from './demo/demo-logins.js';
import { DocumentVault } from './documents/document-vault.js';
import { VerificationController } from './documents/verification.controller.js';
import { PassengerChecks } from './passengers/passenger-checks.js';
import { SavedPassenger } from './passengers/passenger.entity.js';
import { PassengersController } from './passengers/passengers.controller.js';
import { TravellersController } from './passengers/travellers.controller.js';
import { Attempts } from './sessions/attempts.js';
import { Passwords } from './sessions/passwords.js';
import { SessionsController } from './sessions/sessions.controller.js';
import { Sessions } from './sessions/sessions.js';
import { Client } from './staff/client.entity.js';
import { ClientsController } from './staff/clients.controller.js';
import { StaffController } from './staff/staff.controller.js';

@Module({
  controllers: [
    AccountsController,
    BuyersController,
    ClientsController,
    DeletionController,
    PassengersController,
    SessionsController,
    StaffController,
    TravellersController,
    VerificationController,
  ],
  providers: [
    AccessTokens,
    Attempts,
    DemoLogins,
    DocumentVault,
    Logins,
    PassengerChecks,
    Passwords,
    Sessions,
  ],
})
class UserModule {}

export const userService: ServiceDefinition = {
  name: 'user',
  module: UserModule,
  entities: [Account, Client, SavedPassenger],
  migrations: [Accounts1798761601000],
};
