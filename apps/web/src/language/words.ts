import { useSyncExternalStore } from 'react';
import type { Language } from '#contracts';

const STORED = 'railhead.language';

export const LOCALES = { en: 'en-GB', zh: 'zh-CN' } satisfies Record<Language, string>;

const listeners = new Set<() => void>();
let current: Language = 'en';

function apply(tag: string): void {
  current = tag.startsWith('zh') ? 'zh' : 'en';
  document.documentElement.lang = LOCALES[current];
  for (const listener of listeners) listener();
}

apply(localStorage.getItem(STORED) ?? navigator.language);

export function setLanguage(language: Language): void {
  localStorage.setItem(STORED, language);
  apply(language);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useLanguage(): Language {
  return useSyncExternalStore(subscribe, () => current);
}

/** Makes the hook that gives a feature its words. A phrase missing in Chinese is a type error. */
export function defineWords<Words>(words: { en: Words; zh: NoInfer<Words> }): () => Words {
  return function useWords() {
    return words[useLanguage()];
  };
}
