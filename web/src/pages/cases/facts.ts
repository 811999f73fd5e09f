import { api } from '../../api/client';
import { useProject, type Words } from '../../ui';

export const kinds = ['ui', 'api', 'manual'] as const;

export const kindText: Record<(typeof kinds)[number], Words> = {
  ui: { en: 'UI', zh: '界面' },
  api: { en: 'API', zh: '接口' },
  manual: { en: 'Manual', zh: '人工' },
};

/** The tags that the project's cases have. */
export function useTags() {
  const { path } = useProject();
  return api.useQuery('get', '/projects/{project}/cases/facets', { params: { path } }).data?.tags.map(({ value }) => value) ?? [];
}
