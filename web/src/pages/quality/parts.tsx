// What the cockpit's pages are made of.
import { RightOutlined } from '@ant-design/icons';
import { Tag } from 'antd';
import type { CSSProperties, ReactNode } from 'react';
import { Link } from 'react-router';
import type { QualityCase, QualityRatio, QualityResult } from '../../api/schema.gen';
import { StatusTag, useFilters, useProject, useText, type Look } from '../../ui';
import { useScope } from './scope';
import { CauseTag, FlakyTag, ProofTag } from './tags';
import './quality.css';

export const toned = (tone: Look[0]) => ({ '--tone': `var(--${tone})` }) as CSSProperties;

/** Rounded down, so that 100% means all. */
export const percent = ({ part, of }: QualityRatio) => (of > 0 ? `${Math.floor((100 * part) / of)}%` : '—');

export const number = (count: number) => count.toLocaleString('en');

export const fraction = ({ part, of }: QualityRatio) => `${number(part)} / ${number(of)}`;

export function Meter({ ratio, tone = 'accent' }: { ratio: QualityRatio; tone?: Look[0] }) {
  return <span className="meter" aria-hidden style={toned(tone)}><i style={{ width: ratio.of > 0 ? percent(ratio) : 0 }} /></span>;
}

interface CardProps {
  title: string;
  tag?: ReactNode;
  more?: { to: string; label: string };
  span?: number;
  children: ReactNode;
}

export function Card({ title, tag, more, span = 12, children }: CardProps) {
  return (
    <section className="panel q-card" aria-label={title} style={{ gridColumn: `span ${span}` }}>
      <header><h2>{title}</h2>{tag}{more && <Link to={more.to}>{more.label} <RightOutlined aria-hidden /></Link>}</header>
      {children}
    </section>
  );
}

/** What a card says when it has nothing to list. */
export function Quiet({ children }: { children: ReactNode }) {
  return <div className="q-quiet">{children}</div>;
}

interface CountProps {
  look: Look;
  count: number;
  unit?: string;
  to: string;
  current?: boolean;
}

/** A count that leads to what it counts. Zero takes no colour. */
export function Count({ look: [tone, Icon, en, zh], count, unit, to, current }: CountProps) {
  return (
    <Link className="q-count" to={to} style={toned(count > 0 ? tone : 'muted')} aria-current={current || undefined}>
      <strong>{number(count)}{unit && <small> {unit}</small>}</strong> <span><Icon aria-hidden /> {useText()(en, zh)}</span>
    </Link>
  );
}

/** The same, within a line of text. */
export function SmallCount({ count, label, to }: { count: number; label: string; to: string }) {
  return <Link className="q-plain" to={to}><b>{number(count)}</b> {label}</Link>;
}

export function CaseLink({ of }: { of: QualityCase }) {
  const { to } = useProject();
  return of.id ? <Link className="q-plain" to={to(`/cases/${of.id}`)} title={of.name}>{of.name}</Link> : <span title={of.name}>{of.name}</span>;
}

/** A result, which leads to its instance in the run. */
export function ResultLink({ result }: { result: QualityResult | undefined }) {
  const { evidence } = useScope();
  if (!result?.run) return <StatusTag status={result?.status ?? 'NONE'} />;
  return <Link className="q-result" to={evidence(result)}><StatusTag status={result.status} /> <small>#{result.run}</small></Link>;
}

/** What else bears on whether a case's result can be believed. */
export function Marks({ of }: { of: QualityCase }) {
  const t = useText();
  return (
    <>
      {of.result?.cause && <CauseTag cause={of.result.cause} />}
      {of.proof && <ProofTag verdict={of.proof} />}
      {of.flaky && of.result?.cause !== 'FLAKY' && <FlakyTag />}
      {of.unapproved && <Tag title={t('Its result counts, and it covers nothing.', '其结果计入门禁，但不计入覆盖率。')}>{t('Sent with a run', '随运行上传')}</Tag>}
    </>
  );
}

/** A filter that a link has set, and that has no control of its own. */
export function Narrowed({ name, children }: { name: string; children: ReactNode }) {
  const filters = useFilters();
  return filters.get(name) && <span className="narrowed"><Tag closable onClose={() => filters.set({ [name]: null })}>{children}</Tag></span>;
}
