import { DesktopOutlined, WarningOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useState } from 'react';
import { createPortal } from 'react-dom';
import { api } from '../../../api/client';
import type { Run } from '../../../api/schema.gen';
import { useFilters, useText } from '../../../ui';
import { useTabVisible } from '../follow';
import { keptInBrowser } from '../kept';
import { hasEnded, pathOf } from '../model';
import { closedRuns, shouldConnect } from './frames';
import './live.css';
import { LiveWindow } from './LiveWindow';
import { useLive } from './useLive';

/** The chosen instance while it has a page, or else zero, for whichever has one. */
function useWatched(run: Run) {
  const number = Number(useFilters().get('instance')) || 0;
  const params = { path: { ...pathOf(run), number } };
  const { data } = api.useQuery('get', '/projects/{project}/runs/{run}/instances/{number}', { params }, { enabled: number > 0 });
  return data && !hasEnded(data) && data.steps.some(({ page }) => page) ? number : 0;
}

/** A run's floating window, or in its place the button that reopens it, or why it cannot open. */
export function LiveView({ run }: { run: Run }) {
  const t = useText();
  const [closedByHand, setClosedByHand] = useState(() => closedRuns(keptInBrowser).has(run.key));
  const now = { runEnded: hasEnded(run), browserOpen: run.browser_open, closedByHand, tabVisible: useTabVisible() };
  const connected = shouldConnect(now);
  const { shown, trouble } = useLive(run, useWatched(run), connected);
  function setClosed(closed: boolean) {
    setClosedByHand(closed);
    closedRuns(keptInBrowser).set(run.key, closed);
  }
  if (connected && shown) return createPortal(<LiveWindow run={run} shown={shown} trouble={trouble} close={() => setClosed(true)} />, document.body);
  if (connected && trouble) {
    return <span className="live-trouble" role="status"><WarningOutlined aria-hidden /> {t('No picture: ', '暂无画面：')}{t(trouble)}</span>;
  }
  return closedByHand && !now.runEnded && now.browserOpen && (
    <Button icon={<DesktopOutlined aria-hidden />} onClick={() => setClosed(false)}>{t('Watch the browser', '查看浏览器')}</Button>
  );
}
