import { http } from '../../api/client';
import type { File as KeptFile } from '../../api/schema.gen';
import { dataOf } from '../../api/answer';
import { bodyOf } from '../../ui/importing';

export const canEdit = ({ path, size }: KeptFile) => size <= 2 ** 21 && !/\.(xlsx?|docx?|pdf|png|jpe?g|gif|webp|zip|xmind)$/i.test(path);

export async function findFile(project: number, path: string) {
  for (let offset = 0; ;) {
    const { items, total } = await dataOf(http.GET('/projects/{project}/files', { params: { path: { project }, query: { search: path, offset } } }));
    const file = items.find((one) => one.path === path);
    offset += items.length;
    if (file || items.length === 0 || offset >= total) return file;
  }
}

/** A file's text and version; `text` is null if its bytes are not UTF-8 text, which an edit would damage. */
export async function readFile(project: number, path: string) {
  const file = await findFile(project, path);
  const query = { path, version: file?.version };
  const bytes = await dataOf(http.GET('/projects/{project}/files/content', { params: { path: { project }, query }, parseAs: 'arrayBuffer' }));
  let text: string | null;
  try {
    text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    text = null;
  }
  return { text: text?.includes('\0') ? null : text, version: file?.version ?? 0, by: file?.updated_by ?? '' };
}

export const putFile = (project: number, path: string, version: number, content: Blob) =>
  dataOf(http.PUT('/projects/{project}/files', { ...bodyOf(content), params: { path: { project }, query: { path, version } } }));
