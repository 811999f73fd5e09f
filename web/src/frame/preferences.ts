import { useSyncExternalStore } from 'react';
import { signal } from '../api/signal';

export type Language = 'en' | 'zh';
export type Theme = 'system' | 'light' | 'dark';

/** A choice that this browser remembers, where it is allowed to. */
function remembered<T extends string>(name: string, choices: T[], fallback: T) {
  const key = `sentinel.${name}`;
  const state = signal(fallback);
  try {
    state.set(choices.find((choice) => choice === localStorage.getItem(key)) ?? fallback);
  } catch {
    // Storage is turned off.
  }
  const set = (choice: T) => {
    state.set(choice);
    try {
      localStorage.setItem(key, choice);
    } catch {
      // The choice lasts until the page closes.
    }
  };
  return { useValue: state.useValue, set };
}

const systemLanguage = typeof navigator !== 'undefined' && navigator.language.startsWith('zh') ? 'zh' : 'en';
export const language = remembered<Language>('language', ['en', 'zh'], systemLanguage);
export const theme = remembered<Theme>('theme', ['system', 'light', 'dark'], 'system');

const darkSystem = () => matchMedia('(prefers-color-scheme: dark)');

function followSystem(listener: () => void) {
  const query = darkSystem();
  query.addEventListener('change', listener);
  return () => query.removeEventListener('change', listener);
}

export function useDark() {
  const chosen = theme.useValue();
  const system = useSyncExternalStore(followSystem, () => darkSystem().matches);
  return chosen === 'system' ? system : chosen === 'dark';
}
