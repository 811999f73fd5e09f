/** The browser's storage; where that is turned off or full, what is put in lasts until the page closes. */
function kept(storage: () => Storage): Pick<Storage, 'getItem' | 'setItem'> {
  const unstored = new Map<string, string>();
  return {
    getItem(key) {
      try {
        return unstored.get(key) ?? storage().getItem(key);
      } catch {
        return null;
      }
    },
    setItem(key, value) {
      try {
        storage().setItem(key, value);
      } catch {
        unstored.set(key, value);
      }
    },
  };
}

export const keptInBrowser = kept(() => localStorage);
export const keptInTab = kept(() => sessionStorage);
