import { autocompletion } from '@codemirror/autocomplete';
import { useMemo } from 'react';
import { api } from '../../../api/client';
import type { Vocabulary } from '../../../api/schema.gen';
import { useText } from '../../../ui';
import { complete, type Scope } from './completion';
import { wordsOf, type Words } from './vocabulary';

const none = wordsOf();
const known = new WeakMap<Vocabulary, Words>(); // every row of a step list asks

function wordsOnce(vocabulary: Vocabulary) {
  if (!known.has(vocabulary)) known.set(vocabulary, wordsOf(vocabulary));
  return known.get(vocabulary);
}

export const useVocabularyQuery = () => api.useQuery('get', '/steps', {}, { staleTime: 'static' });

export function useVocabulary() {
  const { data } = useVocabularyQuery();
  return (data && wordsOnce(data)) ?? none;
}

export function useCompletion(scope: Scope) {
  const [t, words] = [useText(), useVocabulary()];
  return useMemo(() => autocompletion({ override: [(context) => complete(context, words, scope, t)] }), [words, scope, t]);
}
