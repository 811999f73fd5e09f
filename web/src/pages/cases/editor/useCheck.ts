import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { http } from '../../../api/client';
import { problemOf } from '../../../api/problem';
import { useProject, useText } from '../../../ui';
import { useSettled } from './hooks';

/** The server's faults in a case or a flow that is being typed: its own, and those of the files that it uses. */
export function useCheck(text: string, typedFile: string, enabled = true) {
  const t = useText();
  const { path } = useProject();
  const [settled, file] = [useSettled(text, 300), useSettled(typedFile, 300)];
  const { data } = useQuery({
    queryKey: ['check', path, file, settled], enabled, placeholderData: keepPreviousData, gcTime: 0,
    queryFn: async ({ signal }) => ({
      text: settled, ...(await http.POST('/projects/{project}/cases/check', { params: { path }, body: { text: settled, path: file }, signal })),
    }),
  });
  return useMemo(() => {
    if (!data || !enabled) return {};
    const faults = data.data?.faults ?? [{ file, message: t(problemOf(data.error).message) }];
    const own = faults.filter((fault) => !fault.file || fault.file === file);
    return { checked: { text: data.text, faults: own }, elsewhere: faults.filter((fault) => !own.includes(fault)), outline: data.data?.outline };
  }, [data, enabled, file, t]);
}
