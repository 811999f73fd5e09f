import { http } from '../../api/client';
import type { File as KeptFile } from '../../api/schema.gen';
import { dataOf } from '../../api/answer';
import { bodyOf } from '../../ui/importing';
import type { Versions } from '../cases/editor/History';

export const canEdit = ({ path, size }: KeptFile) => size <= 2 ** 21 && !/\.(xlsx?|docx?|pdf|png|jpe?g|gif|webp|zip|xmind)$/i.test(path);

export async function findFile(project: number, path: string) {
  for (let offset = 0; ;) {
    const { items, total } = await dataOf(http.GET('/projects/{project}/files', { params: { path: { project }, query: { search: path, offset } } }));
    const file = items.find((one) => one.path === path);
    offset += items.length;
    if (file || items.length === 0 || offset >= total) return file;
  }
}

/** Null if its bytes are not UTF-8 text, which an edit would damage. */
async function readText(project: number, path: string, version?: number) {
  const params = { path: { project }, query: { path, version } };
  const bytes = await dataOf(http.GET('/projects/{project}/files/content', { params, parseAs: 'arrayBuffer' }));
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes('\0') ? null : text;
  } catch {
    return null;
  }
}

export async function readFile(project: number, path: string) {
  const file = await findFile(project, path);
  return { text: await readText(project, path, file?.version), version: file?.version ?? 0, by: file?.updated_by ?? '' };
}

export const versionsOf = (project: number, path: string): Versions => ({
  key: ['file', project, path],
  list: (page) => dataOf(http.GET('/projects/{project}/files/versions', { params: { path: { project }, query: { path, ...page } } })),
  text: (version) => readText(project, path, version),
});

export const putFile = (project: number, path: string, version: number, content: Blob) =>
  dataOf(http.PUT('/projects/{project}/files', { ...bodyOf(content), params: { path: { project }, query: { path, version } } }));
