import { CheckOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import type { LibrarySummary } from '../../api/schema.gen';
import { RoleButton, Section, useProject, useText } from '../../ui';
import { RunButton } from '../runs/RunButton';
import { NewEnvironment } from '../settings/Environments';

interface Step {
  title: string;
  text: ReactNode;
  done: boolean;
  action: (type: 'primary' | 'default') => ReactNode;
}

/** The way to a project's first run. */
export function Checklist({ summary, hasEnvironment }: { summary: LibrarySummary; hasEnvironment: boolean }) {
  const t = useText();
  const { to } = useProject();
  const navigate = useNavigate();
  const [adding, setAdding] = useState(false);
  const go = (page: string, label: string): Step['action'] => (type) => <Button type={type} onClick={() => void navigate(to(page))}>{label}</Button>;
  const steps: Step[] = [
    {
      title: t('Say where to test', '设置被测环境'), done: hasEnvironment,
      text: t('An environment holds your product’s address, and the secrets that cases sign in with.', '环境包含被测产品的地址，以及用例登录所需的机密。'),
      action: (type) => <RoleButton need="administrator" type={type} onClick={() => setAdding(true)}>{t('New environment', '新建环境')}</RoleButton>,
    },
    {
      title: t('Say what should hold', '导入需求'), done: summary.requirements_approved + summary.contracts > 0,
      text: (
        <>
          {t('Import a requirement document and approve it. For an API, ', '导入需求文档并批准。测试接口时，可以')}
          <Link to={to('/contracts')}>{t('start from OpenAPI', '从 OpenAPI 开始')}</Link>{t('.', '。')}
        </>
      ),
      action: go('/requirements', summary.requirements > 0 ? t('Approve requirements', '批准需求') : t('Add requirements', '添加需求')),
    },
    {
      title: t('Get cases', '生成用例'), done: summary.cases_approved > 0,
      text: t(
        'Generate cases from what you approved, or write your own. Read them, and approve those that are right.', '根据已批准的需求生成用例，或自己编写。审阅后批准正确的用例。',
      ),
      action: summary.cases_draft === 0 && summary.requirements_approved > 0
        ? go('/requirements', t('Generate cases', '生成用例'))
        : go('/cases', summary.cases_draft > 0 ? t('Review drafts', '审阅草稿') : t('Write a case', '编写用例')),
    },
    {
      title: t('Run them', '首次运行'), done: false,
      text: t('Watch the browser live, and see the evidence for every step.', '实时观看浏览器画面，并查看每一步的证据。'),
      action: (type) => <RunButton type={type} disabled={summary.cases_approved === 0}>{t('Start the first run', '开始首次运行')}</RunButton>,
    },
  ];
  const next = steps.findIndex(({ done }, i) => !done && !(i === 1 && summary.cases > 0)); // cases need no requirements
  return (
    <Section title={t('Four steps to the first run', '四步完成首次运行')}>
      <ol className="checklist">
        {steps.map(({ title, text, done, action }, i) => (
          <li key={i} className={done ? 'panel done' : 'panel'} aria-current={i === next ? 'step' : undefined}>
            <span className="mark" aria-hidden>{done ? <CheckOutlined /> : i + 1}</span>
            <h3>{title}</h3>
            <p>{text}</p>
            {done ? <span className="finished">{t('Done', '已完成')}</span> : action(i === next ? 'primary' : 'default')}
          </li>
        ))}
      </ol>
      {adding && <NewEnvironment onClose={() => setAdding(false)} />}
    </Section>
  );
}
