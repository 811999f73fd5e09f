import { Alert, App } from 'antd';
import { useEffect } from 'react';
import { http, lastFailure, queryClient, serverDown } from '../api/client';
import { capitalized, useText } from '../ui';

const probeEveryMs = 2000;

/** Says that a change failed, and that the server is away for as long as it is. */
export function Notices() {
  const t = useText();
  const { notification } = App.useApp();
  const problem = lastFailure.useValue();
  const down = serverDown.useValue();

  useEffect(() => {
    if (!problem) return;
    notification.error({ key: 'failure', title: capitalized(t(problem.message)), description: capitalized(t(problem.hint)), duration: 10 });
    lastFailure.set(null);
  }, [problem, notification, t]);

  useEffect(() => {
    if (!down) return;
    const probe = setInterval(() => void http.GET('/version'), probeEveryMs);
    return () => {
      clearInterval(probe);
      void queryClient.invalidateQueries();
    };
  }, [down]);

  const title = t('The server cannot be reached, so this page may be out of date. Trying again…', '无法连接服务器，页面内容可能已过时。正在重试……');
  return down ? <Alert className="server-down" type="warning" showIcon title={title} /> : null;
}
