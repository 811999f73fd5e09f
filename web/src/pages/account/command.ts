const quoted = (word: string) => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** The shell line that runs the current folder's cases on this server. */
export function runCommand(server: string, token: string, project: string) {
  return `SENTINEL_TOKEN=${quoted(token)} sentinel run --server ${quoted(server)} --project ${quoted(project)}`;
}
