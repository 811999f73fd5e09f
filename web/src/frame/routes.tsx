import type { ComponentType } from 'react';
import { createBrowserRouter, Navigate, type RouteObject } from 'react-router';
import { SignInByLink } from '../pages/entry/SignIn';
import { Crashed, NotFound } from './errors';
import { Gate } from './Gate';
import { Layout, ProjectPages } from './Layout';

const page = (path: string, load: () => Promise<{ default: ComponentType }>): RouteObject => ({
  ...(path ? { path } : { index: true }),
  lazy: async () => ({ Component: (await load()).default }),
  ErrorBoundary: Crashed,
});

const projectPages = [
  page('', () => import('../pages/overview')),
  page('quality-cockpit/:tab?', () => import('../pages/quality')),
  page('requirements', () => import('../pages/requirements')),
  page('cases', () => import('../pages/cases')),
  page('cases/:caseId', () => import('../pages/cases/CasePage')),
  page('files', () => import('../pages/files')),
  page('contracts', () => import('../pages/contracts')),
  page('runs', () => import('../pages/runs')),
  page('runs/:runId', () => import('../pages/runs/RunPage')),
  page('settings/:tab?/:environmentId?', () => import('../pages/settings')),
  { path: '*', Component: NotFound },
];

const pages = [
  { index: true, element: <Navigate to="/projects" replace /> },
  page('projects', () => import('../pages/projects')),
  { path: 'projects/:id', Component: ProjectPages, children: projectPages },
  page('account', () => import('../pages/account')),
  page('admin/:tab?', () => import('../pages/admin')),
  { path: '*', Component: NotFound },
];

export const router = createBrowserRouter([
  {
    ErrorBoundary: Crashed,
    HydrateFallback: () => null,
    children: [
      page('setup', () => import('../pages/entry/Setup')),
      { path: 'signin', Component: SignInByLink },
      { Component: Gate, children: [{ Component: Layout, children: pages }] },
    ],
  },
]);
