import { Module } from '@nestjs/common';
import { AccessTokens, type ServiceDefinition } from '#platform';
import { Account } from './accounts/account.entity.js';
import { AccountsController } from './accounts/accounts.controller.js';
import { Accounts1798761601000 } from './accounts/accounts.migration.js';
import { DeletionController } from './accounts/deletion.controller.js';
import { Logins } from './accounts/logins.js';
import { BuyersController } from './demo/buyers.controller.js';
import { DemoLogins } from './demo/demo-logins.js';
import { DocumentKeysController } from './documents/document-keys.controller.js';
import { DocumentKeys1798761605100 } from './documents/document-keys.migration.js';
import { DocumentVault } from './documents/document-vault.js';
import { VerificationController } from './documents/verification.controller.js';
import { DrawEntry, NumberDraw } from './draws/draw.entity.js';
import { DrawsController } from './draws/draws.controller.js';
import { Draws1798761602000 } from './draws/draws.migration.js';
import { LinksController } from './email/links.controller.js';
import { Links } from './email/links.js';
import { Mailer } from './email/mailer.js';
import { NoticeAges1798761603071 } from './notices/notice-ages.migration.js';
import { NoticePruning } from './notices/notice-pruning.js';
import { StoredNotice } from './notices/notice.entity.js';
import { NoticesController } from './notices/notices.controller.js';
import { Notices1798761603000 } from './notices/notices.migration.js';
import { ActionsController } from './oversight/actions.controller.js';
import { Actions1798761604000 } from './oversight/actions.migration.js';
import { DeadLettersController } from './oversight/dead-letters.controller.js';
import { PassengerChecks } from './passengers/passenger-checks.js';
import { SavedPassenger } from './passengers/passenger.entity.js';
import { PassengersController } from './passengers/passengers.controller.js';
import { TravellersController } from './passengers/travellers.controller.js';
import { Expiries1798761605400 } from './sessions/expiries.migration.js';
import { Attempts } from './sessions/attempts.js';
import { Passwords } from './sessions/passwords.js';
import { SessionsController } from './sessions/sessions.controller.js';
import { Sessions } from './sessions/sessions.js';
import { Client } from './staff/client.entity.js';
import { ClientsController } from './staff/clients.controller.js';
import { StaffController } from './staff/staff.controller.js';

export { documentKeyName } from './documents/document-vault.js';

@Module({
  controllers: [
    AccountsController,
    ActionsController,
    BuyersController,
    ClientsController,
    DeadLettersController,
    DeletionController,
    DocumentKeysController,
    DrawsController,
    LinksController,
    NoticesController,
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
    Links,
    Logins,
    Mailer,
    NoticePruning,
    PassengerChecks,
    Passwords,
    Sessions,
  ],
})
class UserModule {}

export const userService: ServiceDefinition = {
  name: 'user',
  module: UserModule,
  entities: [Account, Client, DrawEntry, NumberDraw, SavedPassenger, StoredNotice],
  migrations: [
    Accounts1798761601000,
    Draws1798761602000,
    Notices1798761603000,
    NoticeAges1798761603071,
    Actions1798761604000,
    DocumentKeys1798761605100,
    Expiries1798761605400,
  ],
};
