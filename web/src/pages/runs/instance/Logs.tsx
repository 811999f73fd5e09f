import { Collapse, Table, type TableColumnsType } from 'antd';
import dayjs from 'dayjs';
import type { Exchange, LoggedConsole, LoggedNetwork, LoggedRequest } from '../../../api/schema.gen';
import { Duration, useText } from '../../../ui';
import { message } from './message';
import { Curl, Versus } from './parts';

export const isConsoleError = (entry: LoggedConsole) => entry.level === 'error';
export const isNetworkError = (entry: LoggedNetwork) => !entry.aborted && (!!entry.error || (entry.status ?? 0) >= 400);

const clock = (at: string) => <span className="muted nowrap">{dayjs(at).format('HH:mm:ss.SSS')}</span>;

export function Requests({ requests }: { requests: LoggedRequest[] }) {
  const t = useText();
  const items = requests.map((request, key) => {
    const [first, status] = [request.exchanges[0], request.exchanges.at(-1)?.status];
    return {
      key,
      label: (
        <div className="request-line">
          <code><b>{first?.method}</b> {first?.url}</code>
          <code className={!status || status >= 400 ? 'wrong' : undefined}>{status ?? t('no answer', '无响应')}</code>
          <small className="muted"><Duration ms={request.exchanges.reduce((sum, hop) => sum + hop.duration_ms, 0)} /></small>
        </div>
      ),
      children: <div className="stack">{request.exchanges.map((hop, i) => <Hop key={i} hop={hop} />)}<Curl request={request} /></div>,
    };
  });
  return <Collapse size="small" className="requests" items={items} defaultActiveKey={[items.length - 1]} />;
}

function Hop({ hop }: { hop: Exchange }) {
  const t = useText();
  const request = message(`${hop.method} ${hop.url}`, hop.request_headers, hop.request_body);
  const response = message(String(hop.status ?? t('no answer', '无响应')), hop.response_headers, hop.response_body);
  return (
    <div>
      <Versus sides={[[t('Request', '请求'), request], [t('Response', '响应'), response]]} />
      {(hop.cut || hop.request_cut) && <div className="muted">{t('Only a part of the body was kept.', '正文只保留了一部分。')}</div>}
    </div>
  );
}

function LogTable<T extends object>({ entries, columns, isError }: { entries: T[]; columns: TableColumnsType<T>; isError: (entry: T) => boolean }) {
  return (
    <Table<T>
      size="small" className="log" tableLayout="fixed" columns={columns} dataSource={entries.map((entry, key) => ({ ...entry, key }))}
      rowClassName={(entry) => (isError(entry) ? 'wrong' : '')} pagination={{ pageSize: 100, hideOnSinglePage: true, showSizeChanger: false }}
    />
  );
}

export function ConsoleLog({ entries }: { entries: LoggedConsole[] }) {
  const t = useText();
  const columns: TableColumnsType<LoggedConsole> = [
    { title: t('Time', '时间'), width: 108, render: (_, { at }) => clock(at) },
    { title: t('Level', '级别'), width: 80, dataIndex: 'level' },
    { title: t('Message', '消息'), render: (_, { text, url }) => <><pre>{text}</pre><small className="muted">{url}</small></> },
  ];
  return <LogTable entries={entries} columns={columns} isError={isConsoleError} />;
}

export function NetworkLog({ entries }: { entries: LoggedNetwork[] }) {
  const t = useText();
  const outcome = (entry: LoggedNetwork) => (entry.aborted ? t('aborted', '已中止') : (entry.error ?? entry.status ?? t('no answer', '无响应')));
  const columns: TableColumnsType<LoggedNetwork> = [
    { title: t('Time', '时间'), width: 108, render: (_, { at }) => clock(at) },
    { title: t('Status', '状态'), width: 90, render: (_, entry) => outcome(entry) },
    { title: t('Request', '请求'), render: (_, { method, url }) => <pre><b>{method}</b> {url}</pre> },
    { title: t('Type', '类型'), width: 90, dataIndex: 'type' },
    { title: t('Duration', '耗时'), width: 80, align: 'right', render: (_, entry) => <Duration ms={entry.duration_ms} /> },
  ];
  return <LogTable entries={entries} columns={columns} isError={isNetworkError} />;
}
