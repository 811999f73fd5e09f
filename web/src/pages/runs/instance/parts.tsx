import { Image, Typography } from 'antd';
import { useState } from 'react';
import { apiUrl } from '../../../api/client';
import type { Evidence, LoggedRequest, Run, Step } from '../../../api/schema.gen';
import { capitalized, useText } from '../../../ui';
import { addressOf } from '../model';

/** Two texts side by side. */
export function Versus({ sides }: { sides: [label: string, text: string][] }) {
  return (
    <div className="versus">
      {sides.map(([label, text]) => <div key={label} role="group" aria-label={label}><span>{label}</span><pre tabIndex={0}>{text}</pre></div>)}
    </div>
  );
}

export function Comparison({ comparison }: { comparison: Step['comparison'] }) {
  const t = useText();
  return comparison && <Versus sides={[[t('Expected', '预期'), t(comparison.expected)], [t('Observed', '实际'), t(comparison.observed)]]} />;
}

export function Screenshots({ run, evidence, label, small }: { run: Run; evidence: Evidence[]; label: string; small?: boolean }) {
  return evidence.filter(({ kind }) => kind === 'screenshot').map(({ path }, i) => (
    <Screenshot key={i + path} address={apiUrl(`${addressOf(run)}/${path}`)} label={label} small={small} />
  ));
}

function Screenshot({ address, label, small }: { address: string; label: string; small?: boolean }) {
  const t = useText();
  const [lost, setLost] = useState(false);
  if (lost) return <div className="muted">{t('The screenshot could not be loaded.', '截图无法加载。')}</div>;
  return <div className={small ? 'screenshot small' : 'screenshot'}><Image src={address} alt={label} onError={() => setLost(true)} /></div>;
}

export function Curl({ request }: { request: LoggedRequest }) {
  const t = useText();
  if (!request.curl) return null;
  return (
    <div>
      <div className="command">
        <pre tabIndex={0}>{request.curl}</pre>
        <Typography.Text copyable={{ text: request.curl, tooltips: [t('Copy the curl line', '复制 curl 命令'), t('Copied', '已复制')] }} />
      </div>
      {request.curl_note && <div className="muted">{capitalized(t(request.curl_note))}</div>}
    </div>
  );
}
