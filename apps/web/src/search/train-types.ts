import { defineWords } from '../language/words.js';

/** The usual types. An operator may name others, which show as they are written. */
export const useTrainTypes = defineWords<Partial<Record<string, string>>>({
  en: {
    'high-speed': 'High speed',
    emu: 'Bullet train',
    'direct-express': 'Direct express',
    express: 'Express',
    fast: 'Fast',
  },
  zh: {
    'high-speed': '高铁',
    emu: '动车',
    'direct-express': '直达特快',
    express: '特快',
    fast: '快速',
  },
});
