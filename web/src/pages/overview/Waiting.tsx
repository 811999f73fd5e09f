import { RightOutlined } from '@ant-design/icons';
import { Link } from 'react-router';
import type { LibrarySummary, Queue, Run } from '../../api/schema.gen';
import { plural, Section, useProject, useText } from '../../ui';

export function Waiting({ summary, runs }: { summary: LibrarySummary; runs: Run[] }) {
  const t = useText();
  const { to } = useProject();
  const requirements = summary.requirements - summary.requirements_approved;
  const cases = summary.cases_draft;
  const lines = runs.filter((run) => run.status === 'WAITING_HUMAN').map(({ id }) => ({
    page: `/runs/${id}`, text: t(`Run #${id} needs a person`, `运行 #${id} 等待人工处理`),
  }));
  if (requirements > 0) lines.push({ page: '/requirements', text: t(`${plural(requirements, 'requirement')} to approve`, `${requirements} 个需求待批准`) });
  if (cases > 0) lines.push({ page: '/cases?status=draft', text: t(`${plural(cases, 'draft case')} to review`, `${cases} 个用例草稿待审阅`) });
  return (
    <Section title={t('Waiting for a person', '待人工处理')}>
      <div className="panel lines">
        {lines.map(({ page, text }) => <Link key={page} to={to(page)}><span>{text}</span><RightOutlined aria-hidden className="muted" /></Link>)}
        {lines.length === 0 && <div className="nothing">{t('Nothing waits.', '没有待处理事项。')}</div>}
      </div>
    </Section>
  );
}

export function Slots({ queue }: { queue: Queue }) {
  const t = useText();
  const line = (label: string, value: string | number) => (
    <div className="line"><span className="muted">{label}</span><span className="nowrap">{value}</span></div>
  );
  return (
    <Section title={t('Queue', '队列')}>
      <div className="panel lines">
        {line(t('Slots in use on the server', '服务器已用槽位'), `${queue.busy} / ${queue.slots}`)}
        {line(t('Runs waiting for a slot', '排队中的运行'), queue.queued)}
        {line(t('This project’s unfinished runs', '本项目未结束的运行'), queue.runs.length)}
      </div>
    </Section>
  );
}
