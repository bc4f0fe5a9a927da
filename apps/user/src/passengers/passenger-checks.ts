import { Injectable } from '@nestjs/common';
import { dateInZone, Problem, type OperatorSettings, type PassengerDetails } from '#contracts';
import { Clock } from '#platform';
import { checkPhone } from '../accounts/phone.js';
import { checkDocument, maskNumber, type CheckedDocument } from '../documents/document-number.js';
import { DocumentVault } from '../documents/document-vault.js';
import type { PassengerColumns, SavedPassenger } from './passenger.entity.js';

type DocumentColumns = Omit<PassengerColumns, 'realName' | 'category' | 'phone'>;

/** Turns what someone typed about a passenger into what is stored, or refuses it. */
@Injectable()
export class PassengerChecks {
  constructor(
    private readonly vault: DocumentVault,
    private readonly clock: Clock,
  ) {}

  check(details: PassengerDetails, operator: OperatorSettings): PassengerColumns {
    const { documentTypes, phoneRegion, timeZone } = operator;
    if (!documentTypes.includes(details.document.type)) {
      throw new Problem('invalid_document', `This railway accepts: ${documentTypes.join(', ')}`);
    }
    const document = checkDocument(details.document);
    const today = dateInZone(this.clock.now(), timeZone);
    return {
      ...this.protect(document),
      realName: details.realName,
      category: details.category,
      birthDate: checkBirthDate(details, document, today),
      phone: details.phone ? checkPhone(details.phone, phoneRegion) : null,
    };
  }

  /** An edited passenger must pass every check that a new one does. */
  checkEdit(
    saved: SavedPassenger,
    edits: Partial<PassengerDetails>,
    operator: OperatorSettings,
  ): PassengerColumns {
    const { realName, category, phone, documentType: type } = saved;
    const document = { type, number: this.vault.open(saved.sealedNumber) };
    // A date that the document holds replaces the one that was stored.
    const birthDate = checkDocument(edits.document ?? document).birthDate ?? saved.birthDate;
    return this.check({ realName, category, phone, document, birthDate, ...edits }, operator);
  }

  protect(document: CheckedDocument): DocumentColumns {
    return {
      documentType: document.type,
      maskedNumber: maskNumber(document.number),
      sealedNumber: this.vault.seal(document.number),
      fingerprint: this.vault.fingerprint(document),
      birthDate: document.birthDate ?? null,
    };
  }
}

function checkBirthDate(
  details: PassengerDetails,
  document: CheckedDocument,
  today: string,
): string | null {
  const birthDate = document.birthDate ?? details.birthDate;
  if (!birthDate) {
    if (details.category !== 'child') return null;
    throw new Problem('invalid_birth_date', 'A child needs a birth date');
  }
  if (birthDate !== (details.birthDate ?? birthDate)) {
    throw new Problem('invalid_birth_date', 'The birth date differs from the one in the document');
  }
  if (birthDate > today) throw new Problem('invalid_birth_date', 'The birth date is in the future');
  return birthDate;
}
