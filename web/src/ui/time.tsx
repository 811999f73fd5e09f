import dayjs from 'dayjs';
import relativeTime from 'dayjs/plugin/relativeTime';
import { useEffect, useState } from 'react';
import { useText } from './text';

dayjs.extend(relativeTime);

/** The time, renewed at an interval. */
export function useNow(everyMs: number) {
  const [now, setNow] = useState(() => Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

/** "5 minutes ago" within a week, else the date; or with `exact` the date and time. */
export function Time({ at, exact }: { at: string | null | undefined; exact?: boolean }) {
  const t = useText();
  const now = useNow(30_000);
  if (!at || at.startsWith('0001')) return <span className="muted">—</span>;
  const time = dayjs(at).locale(t('en', 'zh-cn'));
  const full = time.format('YYYY-MM-DD HH:mm:ss');
  const minutes = Math.abs(time.diff(now, 'minute'));
  const brief = minutes < 1 ? t('just now', '刚刚') : minutes < 7 * 24 * 60 ? time.from(now) : time.format('YYYY-MM-DD');
  return <time className="nowrap" dateTime={at} title={full}>{exact ? full : brief}</time>;
}

export function formatDuration(ms: number) {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function Duration({ ms }: { ms: number | null | undefined }) {
  return <span className="nowrap">{ms == null ? '—' : formatDuration(ms)}</span>;
}
