import {
  ApiOutlined, AppstoreOutlined, CheckSquareOutlined, DashboardOutlined, FileTextOutlined, FolderOutlined, FundOutlined, LogoutOutlined,
  PlayCircleOutlined, SettingOutlined, SwapOutlined, TeamOutlined,
} from '@ant-design/icons';
import { Button, Dropdown } from 'antd';
import { useState, type ReactNode } from 'react';
import { Link, NavLink, useNavigate } from 'react-router';
import { api } from '../api/client';
import { useText } from '../ui';
import { Brand, Initial } from './Brand';
import { useUser } from './session';
import { Switches } from './Switches';

interface Named {
  id: number;
  name: string;
}

function Item({ to, icon, label, end }: { to: string; icon: ReactNode; label: string; end?: boolean }) {
  return <NavLink to={to} end={end} aria-label={label}><span aria-hidden>{icon}</span><span className="label">{label}</span></NavLink>;
}

function ProjectSwitcher({ project }: { project: Named }) {
  const t = useText();
  const navigate = useNavigate();
  const [open, setOpen] = useState(false);
  const projects = api.useQuery('get', '/projects', { params: { query: { limit: 12 } } }, { enabled: open });
  const items = [
    ...(projects.data?.items ?? [project]).map(({ id, name }) => ({ key: `/projects/${id}`, label: name })),
    { type: 'divider' as const },
    { key: '/projects', label: t('All projects', '全部项目') },
  ];
  return (
    <Dropdown
      trigger={['click']} onOpenChange={setOpen}
      menu={{ items, selectedKeys: [`/projects/${project.id}`], style: { maxWidth: 360 }, onClick: ({ key }) => void navigate(key) }}
    >
      <button type="button" className="switcher" aria-label={t('Switch project', '切换项目')} title={project.name}>
        <Initial name={project.name} /><span className="label">{project.name}</span><SwapOutlined aria-hidden />
      </button>
    </Dropdown>
  );
}

export function SideBar({ project }: { project?: Named }) {
  const t = useText();
  const user = useUser();
  const version = api.useQuery('get', '/version', undefined, { staleTime: Infinity });
  const signOut = api.useMutation('delete', '/session', { meta: { readOnly: true }, onSuccess: () => location.assign('/') });
  const base = `/projects/${project?.id}`;
  return (
    <aside className="side-bar">
      <Link to="/projects" aria-label="Sentinel" title={`Sentinel ${version.data?.version ?? ''}`}><Brand /></Link>
      {project && <ProjectSwitcher project={project} />}
      {project && (
        <nav aria-label={t('This project', '当前项目')}>
          <Item to={base} end icon={<DashboardOutlined />} label={t('Overview', '概览')} />
          <Item to={`${base}/quality-cockpit`} icon={<FundOutlined />} label={t('Quality cockpit', '质量驾驶舱')} />
          <Item to={`${base}/requirements`} icon={<FileTextOutlined />} label={t('Requirements', '需求')} />
          <Item to={`${base}/cases`} icon={<CheckSquareOutlined />} label={t('Cases', '用例')} />
          <Item to={`${base}/contracts`} icon={<ApiOutlined />} label={t('API contracts', '接口契约')} />
          <Item to={`${base}/files`} icon={<FolderOutlined />} label={t('Flows and files', '流程与文件')} />
          <Item to={`${base}/runs`} icon={<PlayCircleOutlined />} label={t('Runs', '运行')} />
          <Item to={`${base}/settings`} icon={<SettingOutlined />} label={t('Settings', '设置')} />
        </nav>
      )}
      <nav aria-label={t('This server', '服务器')} className={project && 'last'}>
        <Item to="/projects" end icon={<AppstoreOutlined />} label={t('Projects', '项目')} />
        {user.administrator && <Item to="/admin" icon={<TeamOutlined />} label={t('Administration', '系统管理')} />}
      </nav>
      <footer>
        <nav aria-label={t('You', '我')}>
          <NavLink to="/account" aria-label={t('Account', '账号')} title={user.name}>
            <Initial name={user.name} round /><span className="label">{user.name}</span>
          </NavLink>
        </nav>
        <div className="switches">
          <Switches />
          <Button
            type="text" size="small" icon={<LogoutOutlined aria-hidden />} aria-label={t('Sign out', '退出登录')} title={t('Sign out', '退出登录')}
            onClick={() => signOut.mutate({})}
          />
        </div>
      </footer>
    </aside>
  );
}
