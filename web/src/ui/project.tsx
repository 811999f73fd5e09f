import { Button, Tooltip, type ButtonProps } from 'antd';
import { createContext, use } from 'react';
import { useText, type Words } from './text';

export const roles = ['viewer', 'tester', 'administrator'] as const;
export type Role = (typeof roles)[number];

export const roleText: Record<Role, Words> = {
  viewer: { en: 'Viewer', zh: '查看者' },
  tester: { en: 'Tester', zh: '测试人员' },
  administrator: { en: 'Administrator', zh: '管理员' },
};

export const ProjectContext = createContext<{ id: number; name: string; description: string; role: Role } | null>(null);

/** The project that the URL names. `path` goes into a request's params; `to('/cases')` is a link within it. */
export function useProject() {
  const project = use(ProjectContext);
  if (!project) throw new Error('this page belongs below /projects/:id');
  return { ...project, path: { project: project.id }, to: (page = '') => `/projects/${project.id}${page}` };
}

/** Why the user may not do what needs this role, or undefined if they may. */
export function useDenied(need: Role) {
  const t = useText();
  const { role } = useProject();
  if (roles.indexOf(role) >= roles.indexOf(need)) return undefined;
  return t(`This needs the ${need} role, and you are a ${role} here.`, `需要${roleText[need].zh}角色，你在此项目中是${roleText[role].zh}。`);
}

/** A button that is disabled, with the reason, for a lesser role. */
export function RoleButton({ need, disabled, icon, ...button }: ButtonProps & { need: Role }) {
  const denied = useDenied(need);
  return (
    <Tooltip title={denied}>
      <Button {...button} icon={icon && <span aria-hidden style={{ display: 'inline-flex' }}>{icon}</span>} disabled={disabled || !!denied} />
    </Tooltip>
  );
}
