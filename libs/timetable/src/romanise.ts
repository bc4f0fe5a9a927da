import { pinyin } from 'pinyin-pro';

export interface Romanised {
  pinyin: string;
  initials: string;
}

/** Readings that a character, or a word, has in place names and not in everyday use. */
const PLACE_READINGS: Record<string, string> = {
  长: 'chang',
};

const PLACE_WORDS = new RegExp(Object.keys(PLACE_READINGS).join('|'), 'g');

/** The words of a text, with no case, accents, punctuation or full-width forms. */
export function plainWords(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/[\u0300-\u036f'’]/g, '');
  return plain.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

export function isChinese(name: string): boolean {
  return /\p{Script=Han}/u.test(name);
}

function spellOut(name: string): string {
  const corrected = name.replace(PLACE_WORDS, (word) => ` ${PLACE_READINGS[word] ?? word} `);
  return pinyin(corrected, { toneType: 'none', nonZh: 'consecutive', v: true });
}

/** A place's name as it is typed on a keyboard. Names that aren't Chinese keep their words. */
export function romanise(name: string): Romanised {
  const words = plainWords(isChinese(name) ? spellOut(name) : name);
  return { pinyin: words.join(''), initials: words.map((word) => word.charAt(0)).join('') };
}
