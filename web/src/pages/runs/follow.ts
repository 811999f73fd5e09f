import { useEffect, useRef, useSyncExternalStore } from 'react';
import { api, apiUrl, queryClient } from '../../api/client';
import type { Run } from '../../api/schema.gen';
import { addressOf, hasEnded } from './model';

function onVisibility(changed: () => void) {
  document.addEventListener('visibilitychange', changed);
  return () => document.removeEventListener('visibilitychange', changed);
}

export const useTabVisible = () => useSyncExternalStore(onVisibility, () => document.visibilityState === 'visible');

/** Listens to a stream until the returned function is called. A browser gives up after an error status, as from a proxy; this does not. */
export function listen(address: () => string, events: Record<string, (json: string) => void>, broke: () => void) {
  let source: EventSource;
  let timer: number | undefined;
  const open = () => {
    source = new EventSource(apiUrl(address()));
    for (const [name, handle] of Object.entries(events)) source.addEventListener(name, (event: MessageEvent<string>) => handle(event.data));
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) timer = window.setTimeout(open, 2000);
      broke();
    };
  };
  open();
  return () => {
    source.close();
    clearTimeout(timer);
  };
}

const runOptions = (project: number, run: number) => api.queryOptions('get', '/projects/{project}/runs/{run}', { params: { path: { project, run } } });

/** A run, kept current by its event stream. A hidden tab lets go of it, since a browser has only six connections to a server. */
export function useRun(project: number, id: number) {
  const query = api.useQuery('get', '/projects/{project}/runs/{run}', { params: { path: { project, run: id } } }, {
    // A stream can die in silence, as behind a proxy that keeps its own end open.
    refetchInterval: ({ state }) => (state.data && !hasEnded(state.data) ? 5000 : false),
    // An answer that was overtaken by an event must not take the run back.
    structuralSharing: (known, next) => (known && (known as Run).revision > (next as Run).revision ? known : next),
  });
  const visible = useTabVisible();
  const address = query.data && !hasEnded(query.data) && visible ? addressOf(query.data) : undefined;
  useEffect(() => {
    if (!address) return;
    const { queryKey } = runOptions(project, id);
    return listen(
      () => `${address}/events?after=${queryClient.getQueryData<Run>(queryKey)?.revision ?? 0}`,
      { run: (json) => queryClient.setQueryData<Run>(queryKey, JSON.parse(json) as Run) },
      () => void queryClient.invalidateQueries({ queryKey }), // a plain request learns why: signed out, or the server is down
    );
  }, [address, project, id]);
  return query;
}

interface Refetchable {
  isFetching: boolean;
  dataUpdatedAt: number;
  errorUpdatedAt: number;
  refetch: () => unknown;
}

/** Fetches a query again when a revision changes: one request at a time, with a pause between, and always once after the last change. */
export function useRefetchOn(revision: number | undefined, { isFetching, dataUpdatedAt, errorUpdatedAt, refetch }: Refetchable, pauseMs: number) {
  const asked = useRef(revision);
  useEffect(() => {
    if (revision === undefined || revision === asked.current || isFetching) return;
    const timer = setTimeout(() => {
      asked.current = revision;
      refetch();
    }, Math.max(dataUpdatedAt, errorUpdatedAt) + pauseMs - Date.now());
    return () => clearTimeout(timer);
  }, [revision, isFetching, dataUpdatedAt, errorUpdatedAt, refetch, pauseMs]);
}
