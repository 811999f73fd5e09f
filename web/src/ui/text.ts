import { language } from '../frame/preferences';

export interface Words {
  en: string;
  zh: string;
}

export interface Translate {
  (en: string, zh: string): string;
  (text: Words | undefined): string;
}

const translators: Record<keyof Words, Translate> = {
  en: (text: string | Words | undefined) => (typeof text === 'string' ? text : (text?.en ?? '')),
  zh: (text: string | Words | undefined, zh?: string) => (typeof text === 'string' ? (zh ?? text) : (text?.zh ?? '')),
};

export const useLanguage = language.useValue;

/** `t('Cases', '用例')`, or `t(text)` for text from the server. */
export const useText = () => translators[useLanguage()];

/** "1 case", "2 cases". */
export const plural = (count: number, one: string, many = `${one}s`) => `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

/** The server's messages begin in lower case, as a terminal shows them. */
export const capitalized = (text: string) => text.replace(/^[a-z]+(?=[ ,]|$)/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
