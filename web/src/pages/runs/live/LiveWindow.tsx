import { CloseOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import dayjs from 'dayjs';
import { useLayoutEffect, useRef, useState, useSyncExternalStore, type KeyboardEvent, type PointerEvent } from 'react';
import { api } from '../../../api/client';
import type { Run } from '../../../api/schema.gen';
import { capitalized, useText, type Words } from '../../../ui';
import { nameOf, pathOf } from '../model';
import { firstPlacement, keptInside, moved, resized, type Placement } from './placement';
import type { Shown } from './useLive';

function onResize(changed: () => void) {
  addEventListener('resize', changed);
  return () => removeEventListener('resize', changed);
}

const arrows: Record<string, [number, number]> = { ArrowLeft: [-24, 0], ArrowRight: [24, 0], ArrowUp: [0, -24], ArrowDown: [0, 24] };

/** The next window opens where the last one was left. */
let lastPlacement = firstPlacement;
const remember = (placement: Placement) => (lastPlacement = placement);

/** The window's place, and the handlers of a grip that changes it by pointer or by arrow keys. */
function usePlacement(ratio: number) {
  const page = {
    width: useSyncExternalStore(onResize, () => document.documentElement.clientWidth),
    height: useSyncExternalStore(onResize, () => document.documentElement.clientHeight),
  };
  const [wanted, setWanted] = useState(() => lastPlacement);
  const [grab, setGrab] = useState<{ x: number; y: number; from: Placement }>();
  const placement = keptInside(wanted, ratio, page);
  const grip = (change: (from: Placement, dx: number, dy: number, ratio: number) => Placement) => ({
    onPointerDown(event: PointerEvent) {
      event.currentTarget.setPointerCapture(event.pointerId);
      setGrab({ x: event.clientX, y: event.clientY, from: placement });
    },
    onPointerMove: (event: PointerEvent) => grab && setWanted(remember(change(grab.from, event.clientX - grab.x, event.clientY - grab.y, ratio))),
    onLostPointerCapture: () => setGrab(undefined),
    onKeyDown(event: KeyboardEvent) {
      const arrow = arrows[event.key];
      if (!arrow) return;
      event.preventDefault();
      setWanted(remember(change(placement, ...arrow, ratio)));
    },
  });
  return { placement, grip };
}

export function LiveWindow({ run, shown: { stamp, picture }, trouble, close }: { run: Run; shown: Shown; trouble?: Words; close: () => void }) {
  const t = useText();
  const ratio = stamp.width / stamp.height;
  const { placement, grip } = usePlacement(ratio);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext('2d')?.drawImage(picture, 0, 0), [picture]);
  const { data: instance } = api.useQuery('get', '/projects/{project}/runs/{run}/instances/{number}', {
    params: { path: { ...pathOf(run), number: stamp.instance } },
  });
  return (
    <section className="live" style={placement} aria-label={t('Live view', '实时画面')} data-run={stamp.run} data-instance={stamp.instance}>
      <button type="button" className="resize" aria-label={t('Resize the window', '调整窗口大小')} {...grip(resized)} />
      <header>
        <button type="button" className="move" aria-label={t('Move the window', '移动窗口')} {...grip(moved)}>
          <i className={trouble ? undefined : 'on'} />{t('Live view', '实时画面')} <span className="muted">#{run.id}</span>
        </button>
        <Button type="text" size="small" icon={<CloseOutlined aria-hidden />} aria-label={t('Close the window', '关闭窗口')} onClick={close} />
      </header>
      <div className="picture" style={{ aspectRatio: ratio }}>
        <canvas ref={canvas} width={picture.width} height={picture.height} role="img" aria-label={t("The run's browser", '本次运行的浏览器')} />
        {trouble && <div role="status">{capitalized(t(trouble))}</div>}
      </div>
      <footer>
        <span>{instance && nameOf(t, instance)}</span>
        <span className="nowrap">{stamp.width}×{stamp.height} · {dayjs(stamp.time).format('HH:mm:ss')}</span>
      </footer>
    </section>
  );
}
