import { Input } from 'antd';
import { Link } from 'react-router';
import { api } from '../../api/client';
import type { Case, Run } from '../../api/schema.gen';
import { ErrorAlert, StatusTag, Time, useProject, useText } from '../../ui';
import { kindText } from './facts';

/** How this case did in a run, which may have held others: the worst of its rows. */
function Result({ run, saved }: { run: Run; saved: Case }) {
  const { path, to } = useProject();
  const { data } = api.useQuery('get', '/projects/{project}/runs/{run}/instances', {
    params: { path: { ...path, run: run.id }, query: { case_id: saved.id, order: 'worst', limit: 1 } },
  });
  const instance = data?.items[0];
  if (!instance) return null;
  return (
    <Link className="result" to={to(`/runs/${run.id}?instance=${instance.number}`)}>
      <StatusTag status={instance.status} />
      <span className="muted">v{instance.case_version} · <Time at={run.created_at} /></span>
    </Link>
  );
}

export function CaseSide({ saved }: { saved: Case }) {
  const t = useText();
  const { path, to } = useProject();
  const runs = api.useQuery('get', '/projects/{project}/runs', { params: { path, query: { case_id: saved.id, limit: 6 } } });
  const approved = saved.approved_version;
  return (
    <aside className="stack">
      <section className="panel case-side">
        <h2>{t('Details', '详情')}</h2>
        <dl>
          <dt>{t('Version', '版本')}</dt><dd>v{saved.version}</dd>
          <dt>{t('Approved', '已批准')}</dt><dd>{approved ? `v${approved}` : t('No version', '无')}</dd>
          <dt>{t('Saved', '保存')}</dt><dd>{saved.updated_by}, <Time at={saved.updated_at} /></dd>
          <dt>{t('Kind', '类型')}</dt><dd>{t(kindText[saved.kind])}{saved.generated && t(', generated', '，自动生成')}</dd>
          <dt>{t('File', '文件')}</dt><dd><code>{saved.path}</code></dd>
          {saved.covers.length > 0 && <dt>{t('Covers', '覆盖')}</dt>}
          {saved.covers.length > 0 && (
            <dd className="chips">{saved.covers.map((code) => <Link key={code} to={to(`/requirements?search=${encodeURIComponent(code)}`)}>{code}</Link>)}</dd>
          )}
        </dl>
      </section>
      <section className="panel case-side">
        <h2>{t('Recent results', '最近结果')}</h2>
        <ErrorAlert error={runs.error} retry={runs.refetch} />
        {runs.data?.total === 0 && <span className="muted">{t('It has not run yet.', '还没有运行过。')}</span>}
        {runs.data?.items.map((run) => <Result key={run.id} run={run} saved={saved} />)}
        {!!runs.data?.total && <Link to={to(`/runs?case=${saved.id}`)}>{t('All its runs', '全部运行记录')}</Link>}
      </section>
    </aside>
  );
}

export function NewCaseSide({ file, onFile }: { file: string; onFile: (file: string) => void }) {
  const t = useText();
  const samples = [
    t('Open /login', '打开 /login'), t('Type "kim" into "Name"', '在“姓名”输入“李雷”'), t('Click "Edit" in the row for "Kim"', '点击“李雷”所在行的“编辑”'),
    t('Expect to see "Saved"', '应看到“已保存”'), t('GET /me, the status should be 200', '调用 GET /me，状态码应为 200'),
  ];
  return (
    <aside className="stack">
      <section className="panel case-side">
        <h2>{t('Write it as you would say it', '怎么说就怎么写')}</h2>
        <ul>{samples.map((sample) => <li key={sample}>{sample}</li>)}</ul>
        <span className="muted">{t('Quote what the page says. Enter starts the next step.', '用引号写出页面上的文字，按回车添加下一步。')}</span>
      </section>
      <section className="panel case-side">
        <h2><label htmlFor="case-file">{t('File', '文件')}</label></h2>
        <Input id="case-file" value={file} placeholder="cases/….case.yaml" onChange={(event) => onFile(event.target.value)} />
        <p className="muted">{t('Optional. Data files and uploads are found from its folder.', '选填。数据文件和待上传文件从它所在的文件夹查找。')}</p>
      </section>
    </aside>
  );
}
