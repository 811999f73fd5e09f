import { MutationCache, QueryClient } from '@tanstack/react-query';
import createFetchClient from 'openapi-fetch';
import createClient from 'openapi-react-query';
import { isProblem, problemOf, problemOfStatus, signedOut, unreachable } from './problem';
import type { paths, Problem } from './schema.gen';
import { signal } from './signal';

declare module '@tanstack/react-query' {
  interface Register {
    mutationMeta: {
      /** The caller shows the error itself. */
      inline?: boolean;
      /** It changes nothing, so nothing is fetched again after it. */
      readOnly?: boolean;
    };
  }
}

/** The address of a route, for links, images and event streams. */
export const apiUrl = (path: string) => `/api/v1${path}`;

export const serverDown = signal(false);
export const sessionLost = signal(false);
export const lastFailure = signal<Problem | null>(null);

const isSignIn = ({ method, url }: Request) => method === 'POST' && url.endsWith(apiUrl('/session'));
const answerWith = (problem: Problem) => Response.json(problem, { status: problem.status });

/** Plain calls: `const { data, error } = await http.GET(...)`. Every error is a Problem. */
export const http = createFetchClient<paths>({ baseUrl: apiUrl('') });
http.use({
  async onResponse({ request, response }) {
    const body: unknown = response.ok ? null : await response.clone().json().catch(() => null);
    const foreign = response.ok || isProblem(body) ? null : problemOfStatus(response.status);
    // The answer that onError makes passes here too, and is no sign of life.
    serverDown.set(problemOf(foreign ?? body).code === unreachable.code);
    if (response.status === 401 && !isSignIn(request)) {
      sessionLost.set(true);
      return answerWith(signedOut);
    }
    return foreign ? answerWith(foreign) : undefined;
  },
  onError({ request }) {
    if (request.signal.aborted) return;
    serverDown.set(true);
    return answerWith(unreachable);
  },
});

/** Hooks: `api.useQuery('get', path, { params })`, `api.useMutation('post', path)`. */
export const api = createClient(http);

// The server is often on this machine, so the browser's idea of being offline says nothing.
export const queryClient: QueryClient = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
  mutationCache: new MutationCache({
    onSuccess(_data, _variables, _result, { meta }) {
      if (!meta?.readOnly) void queryClient.invalidateQueries();
    },
    onError(error, _variables, _result, { meta }) {
      if (!meta?.inline) lastFailure.set(problemOf(error));
    },
  }),
});
