import {
  CheckCircleFilled, CheckCircleOutlined, ClockCircleOutlined, CloseCircleFilled, DisconnectOutlined, EditOutlined, ExclamationCircleFilled,
  InboxOutlined, LoadingOutlined, MinusCircleOutlined, QuestionCircleOutlined, StopOutlined, UserOutlined,
} from '@ant-design/icons';
import type { ComponentType, CSSProperties } from 'react';
import { useText, type Words } from './text';

type Tone = 'good' | 'bad' | 'warn' | 'accent' | 'muted';
/** How one value of a kind is shown. */
export type Look = [tone: Tone, icon: ComponentType<{ 'aria-hidden'?: boolean }>, en: string, zh: string];

const looks: Record<string, Look> = {
  PASSED: ['good', CheckCircleFilled, 'Passed', '通过'],
  PASSED_WITH_RECOVERY: ['warn', CheckCircleOutlined, 'Passed with recovery', '恢复后通过'],
  FAILED: ['bad', CloseCircleFilled, 'Failed', '失败'],
  BLOCKED: ['warn', ExclamationCircleFilled, 'Blocked', '阻塞'],
  CANCELLED: ['muted', StopOutlined, 'Cancelled', '已取消'],
  INTERRUPTED: ['warn', DisconnectOutlined, 'Interrupted', '已中断'],
  SKIPPED: ['muted', MinusCircleOutlined, 'Skipped', '已跳过'],
  NOT_RUN: ['muted', MinusCircleOutlined, 'Not run', '未运行'],
  NONE: ['muted', QuestionCircleOutlined, 'No result', '无结果'],
  QUEUED: ['muted', ClockCircleOutlined, 'Queued', '排队中'],
  PRECHECK: ['accent', LoadingOutlined, 'Precheck', '预检中'],
  RUNNING: ['accent', LoadingOutlined, 'Running', '运行中'],
  WAITING_HUMAN: ['warn', UserOutlined, 'Waiting for a person', '等待人工'],
  DRAFT: ['muted', EditOutlined, 'Draft', '草稿'],
  APPROVED: ['accent', CheckCircleOutlined, 'Approved', '已批准'],
  ARCHIVED: ['muted', InboxOutlined, 'Archived', '已归档'],
};

const lookOf = (status: string): Look => looks[status.toUpperCase()] ?? ['muted', QuestionCircleOutlined, status, status];

export const statusColor = (status: string) => `var(--${lookOf(status)[0]})`;

export function statusText(status: string): Words {
  const [, , en, zh] = lookOf(status);
  return { en, zh };
}

/** A value as colour, shape and word together. */
export function LookTag({ look: [tone, Icon, en, zh], iconOnly, hint }: { look: Look; iconOnly?: boolean; hint?: string }) {
  const label = useText()(en, zh);
  const style = { '--tone': `var(--${tone})` } as CSSProperties;
  if (iconOnly) return <span className="status" style={style} role="img" aria-label={label} title={label}><Icon aria-hidden /></span>;
  return <span className="status pill" style={style} title={hint}><Icon aria-hidden />{label}</span>;
}

/** Green is kept for what passed. */
export function StatusTag({ status, iconOnly }: { status: string; iconOnly?: boolean }) {
  return <LookTag look={lookOf(status)} iconOnly={iconOnly} />;
}
