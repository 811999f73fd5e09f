import { useEffect, useState } from 'react';
import type { LiveFrame, LiveState, Run } from '../../../api/schema.gen';
import type { Words } from '../../../ui';
import { listen } from '../follow';
import { addressOf } from '../model';
import { FrameGate, type Stamp } from './frames';

export interface Shown {
  stamp: Stamp;
  picture: ImageBitmap;
}

const undecodable = { en: 'a frame came that is not a picture', zh: '收到的画面无法解码' };
const disconnected = { en: 'the connection was lost; trying again', zh: '连接已断开，正在重连' };

function stamped(json: string) {
  const { at, viewport, ...frame } = JSON.parse(json) as LiveFrame;
  return { ...frame, ...viewport, time: Date.parse(at) };
}

const decode = async ({ jpeg }: { jpeg: string }) => createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (byte) => byte.charCodeAt(0))]));

/** A run's latest picture, and why there is no newer one. The caller lasts for one run only. */
export function useLive(run: Run, instance: number, connected: boolean) {
  const [view, setView] = useState<{ shown?: Shown; trouble?: Words }>({});
  const [over, setOver] = useState<number>(); // the instance whose stream has ended
  const [gate] = useState(() => new FrameGate<ReturnType<typeof stamped>, ImageBitmap>(run.id, {
    decode,
    show: (stamp, picture) => setView({ shown: { stamp, picture } }),
    undecodable: () => setView((before) => ({ ...before, trouble: undecodable })),
  }));
  const address = connected && over !== instance ? `${addressOf(run)}/live?instance=${instance}` : undefined;
  useEffect(() => {
    if (!address) return;
    const hangUp = listen(() => address, {
      frame: (json) => void gate.offer(stamped(json)),
      view(json) {
        const { state, message } = JSON.parse(json) as LiveState;
        gate.drop();
        if (state === 'ended') setOver(instance);
        else setView((before) => ({ ...before, trouble: message }));
      },
    }, () => setView((before) => ({ ...before, trouble: disconnected })));
    return () => {
      hangUp();
      gate.drop();
    };
  }, [address, instance, gate]);
  // The picture would be old by the time that it is seen again.
  if ((!connected || over === 0) && (view.shown || view.trouble)) setView({});
  return view;
}
