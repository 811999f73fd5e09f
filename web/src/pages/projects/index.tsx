import { AppstoreOutlined, PlusOutlined } from '@ant-design/icons';
import { keepPreviousData } from '@tanstack/react-query';
import { Button, Tooltip } from 'antd';
import { useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { api } from '../../api/client';
import type { Project, ProjectFields } from '../../api/schema.gen';
import { Initial } from '../../frame/Brand';
import { useUser } from '../../frame/session';
import { EmptyState, PagedTable, PageHeader, roleText, Time, usePaging, useText } from '../../ui';
import { FormDialog } from '../../ui/forms';
import { ProjectInputs } from './ProjectInputs';

function NewProject({ onClose }: { onClose: () => void }) {
  const t = useText();
  const navigate = useNavigate();
  const add = api.useMutation('post', '/projects', { meta: { inline: true }, onSuccess: ({ id }) => navigate(`/projects/${id}`) });
  return (
    <FormDialog<ProjectFields>
      title={t('New project', '新建项目')} verb={t('Create', '创建')} submit={(body) => add.mutateAsync({ body })} onClose={onClose}
    >
      <ProjectInputs autoFocus />
    </FormDialog>
  );
}

function Name({ project }: { project: Project }) {
  return (
    <div className="project-name">
      <Initial name={project.name} />
      <div><Link to={`/projects/${project.id}`}>{project.name}</Link><div className="muted">{project.description}</div></div>
    </div>
  );
}

export default function Projects() {
  const t = useText();
  const { administrator } = useUser();
  const paging = usePaging();
  const [adding, setAdding] = useState(false);
  const projects = api.useQuery('get', '/projects', { params: { query: paging.query } }, { placeholderData: keepPreviousData });
  const add = (
    <Tooltip title={administrator ? undefined : t('Only the server’s administrators make projects.', '只有服务器管理员可以创建项目。')}>
      <Button type="primary" icon={<PlusOutlined aria-hidden />} disabled={!administrator} onClick={() => setAdding(true)}>
        {t('New project', '新建项目')}
      </Button>
    </Tooltip>
  );
  const advice = administrator
    ? t('A project holds one product’s requirements, cases and runs.', '一个项目包含一个产品的需求、用例和运行记录。')
    : t('Ask a project’s administrator to add you as a member.', '请联系项目管理员将你添加为成员。');
  return (
    <>
      <PageHeader
        title={t('Projects', '项目')} description={t('One for each product that you test.', '每个被测产品对应一个项目。')} actions={!!projects.data?.total && add}
      />
      <PagedTable
        query={projects} paging={paging} tableLayout="fixed"
        empty={<EmptyState icon={<AppstoreOutlined />} title={t('No projects yet', '还没有项目')} description={advice} actions={administrator && add} />}
        columns={[
          { title: t('Project', '项目'), render: (_, project) => <Name project={project} /> },
          { title: t('Your role', '我的角色'), width: 160, render: (_, { role }) => t(roleText[role]) },
          { title: t('Created', '创建时间'), width: 160, render: (_, project) => <Time at={project.created_at} /> },
        ]}
      />
      {adding && <NewProject onClose={() => setAdding(false)} />}
    </>
  );
}
