import { Outlet, ScrollRestoration, useMatch } from 'react-router';
import { api } from '../api/client';
import { ErrorAlert, Loading } from '../ui';
import { ProjectContext } from '../ui/project';
import { NotFound } from './errors';
import { SideBar } from './SideBar';

function useOpenProject() {
  const id = Number(useMatch('/projects/:id/*')?.params.id);
  const named = Number.isSafeInteger(id);
  const query = api.useQuery('get', '/projects/{project}', { params: { path: { project: id } } }, { enabled: named });
  return { query, missing: !named || query.error?.status === 404 || query.error?.status === 403 };
}

export function Layout() {
  const { query, missing } = useOpenProject();
  return (
    <div className="frame">
      <SideBar project={missing ? undefined : query.data} />
      <main><Outlet /></main>
      <ScrollRestoration getKey={({ pathname }) => pathname} />
    </div>
  );
}

export function ProjectPages() {
  const { query, missing } = useOpenProject();
  if (missing) return <NotFound />;
  if (!query.data) return query.error ? <ErrorAlert error={query.error} retry={query.refetch} /> : <Loading />;
  return <ProjectContext key={query.data.id} value={query.data}><Outlet /></ProjectContext>;
}
