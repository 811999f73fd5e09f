import { InboxOutlined } from '@ant-design/icons';
import { Alert, Button, Skeleton } from 'antd';
import type { CSSProperties, ReactNode } from 'react';
import { problemOf } from '../api/problem';
import { capitalized, useText } from './text';

/** What stands where there is nothing yet, with the next action. */
export function EmptyState({ icon, title, description, actions }: { icon?: ReactNode; title: string; description?: ReactNode; actions?: ReactNode }) {
  return (
    <div className="empty-state">
      <div className="icon" aria-hidden>{icon ?? <InboxOutlined />}</div>
      <h2>{title}</h2>
      {description && <div className="description">{description}</div>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Loading({ rows = 5 }: { rows?: number }) {
  return <div className="loading" aria-busy><Skeleton active paragraph={{ rows }} /></div>;
}

/** The server's message, its hint and its faults. Nothing, when there is no error. */
export function ErrorAlert({ error, retry, style }: { error: unknown; retry?: () => unknown; style?: CSSProperties }) {
  const t = useText();
  if (!error) return null;
  const problem = problemOf(error);
  const faults = (problem.faults ?? []).filter((fault) => fault.line || !problem.message.en.includes(fault.message));
  const repeats = faults.some((fault) => problem.message.en.startsWith(fault.message));
  const details = (t(problem.hint) || faults.length > 0) && (
    <div style={{ maxHeight: 240, overflow: 'auto' }}>
      {capitalized(t(problem.hint))}
      {faults.map((fault, i) => <div key={i}><code>{[fault.file, fault.line].filter(Boolean).join(':')}</code> {fault.message}</div>)}
    </div>
  );
  return (
    <Alert
      type="error" showIcon title={repeats ? t('Mend this first', '请先修正以下问题') : capitalized(t(problem.message))}
      description={details || undefined} style={{ overflowWrap: 'anywhere', ...style }}
      action={retry && <Button size="small" onClick={() => void retry()}>{t('Try again', '重试')}</Button>}
    />
  );
}
