// Local and session storage, which carry a sign-in from one instance to the next.

export interface Stored {
  origin: string;
  local: [string, string][];
  session: [string, string][];
}

function entries(storage: Storage): [string, string][] {
  return Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? '').map(key => [key, storage.getItem(key) ?? '']);
}

export function saveStorage(): Stored {
  return { origin: location.origin, local: entries(localStorage), session: entries(sessionStorage) };
}

export function restoreStorage({ origin, local, session }: Stored): void {
  if (location.origin !== origin) return;
  for (const [key, value] of local) localStorage.setItem(key, value);
  for (const [key, value] of session) sessionStorage.setItem(key, value);
}
