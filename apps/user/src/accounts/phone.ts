import { parsePhoneNumberFromString } from 'libphonenumber-js';
import { Problem, type OperatorSettings } from '#contracts';

type Region = OperatorSettings['phoneRegion'];

/** In E.164 form. Only the length is judged, since new prefixes outrun any list of them. */
export function readPhone(typed: string, region: Region): string | undefined {
  const phone = parsePhoneNumberFromString(typed, { defaultCountry: region });
  return phone?.isPossible() ? phone.number : undefined;
}

export function checkPhone(typed: string, region: Region): string {
  const phone = readPhone(typed, region);
  if (phone) return phone;
  throw new Problem(
    'invalid_phone',
    `Check the digits, and start with + and the country code${region ? ` outside ${region}` : ''}`,
  );
}
