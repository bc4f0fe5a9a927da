import { pinyin } from 'pinyin-pro';

interface Romanised {
  pinyin: string;
  initials: string;
}

/** Readings that a character, or a word, has in place names and not in everyday use. Words first. */
const PLACE_READINGS: Record<string, string> = {
  乐清: 'yue qing',
  乐亭: 'lao ting',
  民乐: 'min le',
  洪洞: 'hong tong',
  珲春: 'hun chun',
  涡阳: 'guo yang',
  歙县: 'she xian',
  尉犁: 'yu li',
  繁峙: 'fan shi',
  冠豸: 'guan zhai',
  太姥: 'tai mu',
  麻涌: 'ma chong',
  栟茶: 'ben cha',
  吴堡: 'wu bu',
  柴沟堡: 'chai gou bu',
  红寺堡: 'hong si bu',
  双城堡: 'shuang cheng pu',
  通远堡: 'tong yuan pu',
  蔚县: 'yu xian',
  单县: 'shan xian',
  浚县: 'xun xian',
  长子: 'zhang zi',
  长: 'chang',
  都: 'du',
  什: 'shi',
  棱: 'ling',
  箐: 'qing',
  曾: 'zeng',
  仇: 'qiu',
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
  const spelt = pinyin(corrected, { toneType: 'none', nonZh: 'consecutive' });
  return spelt.replace(/ü(?!e)/g, 'v');
}

/** A place's name as it is typed on a keyboard. Names that aren't Chinese keep their words. */
export function romanise(name: string): Romanised {
  const words = plainWords(isChinese(name) ? spellOut(name) : name);
  return { pinyin: words.join(''), initials: words.map((word) => word.charAt(0)).join('') };
}
