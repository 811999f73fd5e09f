/** The body of a plain call's answer; its error is thrown. */
export async function dataOf<T>(call: Promise<{ data?: T; error?: unknown }>) {
  const { data, error } = await call;
  // eslint-disable-next-line @typescript-eslint/only-throw-error -- a Problem, as the query hooks throw
  if (error) throw error;
  return data as T;
}
