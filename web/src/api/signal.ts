import { useSyncExternalStore } from 'react';

/** A value that code outside React sets and components follow. */
export function signal<T>(value: T) {
  const listeners = new Set<() => void>();
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  };
  const useValue = () => useSyncExternalStore(subscribe, () => value);
  const set = (next: T) => {
    value = next;
    listeners.forEach((listener) => listener());
  };
  return { useValue, set };
}
