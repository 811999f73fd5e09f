import { useState } from 'react';

export interface Saved {
  version: number;
  text: string;
}

export const asEdited = (text: string) => text.replace(/\r\n?/g, '\n');

/** Text that is being edited. It follows what is saved until the user changes it, and from then on remembers which version it started from. */
export function useDraft(saved: Saved) {
  const start = ({ version, text }: Saved) => ({ base: { version, text: asEdited(text) }, text: asEdited(text) });
  const [draft, setDraft] = useState(() => start(saved));
  const dirty = draft.text !== draft.base.text;
  if (!dirty && saved.version > draft.base.version) setDraft(start(saved));
  return {
    text: draft.text, version: draft.base.version, base: draft.base.text, dirty,
    edit: (text: string) => setDraft((now) => ({ ...now, text })),
    reset: (to: Saved) => setDraft(start(to)),
    /** What was typed while the save was on its way stays. */
    stored: (sent: string, as: Saved) => setDraft((now) => (now.text === sent ? start(as) : { ...start(as), text: now.text })),
  };
}
