// Which build the cockpit is about, and the links between its pages.
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { api } from '../../api/client';
import type { Build, QualityResult } from '../../api/schema.gen';
import { useFilters, useProject, type Translate } from '../../ui';

type Query = Record<string, string | number | boolean | undefined>;

/** The build that the URL names; what it leaves out is the one that was last tested. `link` leads to another page about the same build. */
export function useScope() {
  const [filters, { path, to }] = [useFilters(), useProject()];
  const id = (name: string) => Math.max(parseInt(filters.get(name) ?? ''), 0) || undefined;
  const scope = { environment: filters.get('environment'), build: filters.get('build'), build_id: id('build_id') };
  const against = id('against');
  const search = (filter: Query = {}) => {
    const given = Object.entries<Query[string]>({ ...scope, against, ...filter }).filter(([, value]) => value !== undefined && value !== '');
    return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  };
  const link = (tab: string, filter?: Query) => to(`/quality-cockpit${tab && `/${tab}`}?${search(filter)}`).replace(/\?$/, '');
  const evidence = ({ run, instance }: Pick<QualityResult, 'run' | 'instance'>) => to(`/runs/${run}?instance=${instance}`);
  return { path, to, scope, against, search, link, evidence };
}

export const buildName = (t: Translate, { id, label }: Build) => label || t(`Unlabelled #${id}`, `无标签 #${id}`);

/** Fetches what is known of quality again when a run begins or ends, and now and then for what other people decide. */
export function useFollowRuns() {
  const [client, { path }] = [useQueryClient(), useProject()];
  const live = { refetchInterval: 2000 };
  const underWay = api.useQuery('get', '/projects/{project}/queue', { params: { path } }, live).data?.runs;
  const latest = api.useQuery('get', '/projects/{project}/runs', { params: { path, query: { limit: 1 } } }, live).data?.items;
  const mark = underWay && latest && JSON.stringify([underWay, latest].map((runs) => runs.map(({ id, status }) => [id, status])));
  const marked = useRef(mark);
  useEffect(() => {
    const renew = () => void client.invalidateQueries({ predicate: ({ queryKey }) => /\/(quality|builds|defects)\b/.test(String(queryKey[1])) });
    if (marked.current !== mark) renew();
    marked.current = mark;
    const timer = setInterval(() => document.hidden || renew(), 15_000);
    return () => clearInterval(timer);
  }, [client, mark]);
}
