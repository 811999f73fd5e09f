/** What a frame says about itself. */
export interface Stamp {
  run: number;
  instance: number;
  target: string;
  generation: number;
  width: number;
  height: number;
  /** Milliseconds since 1970, by the server's clock. */
  time: number;
}

export interface Screen<Frame extends Stamp, Picture> {
  /** Rejects if the frame's bytes are no picture. */
  decode(frame: Frame): Promise<Picture>;
  show(frame: Frame, picture: Picture): void;
  undecodable(): void;
}

const isWhole = (frame: Stamp) =>
  frame.target !== '' && frame.instance > 0 && frame.width > 0 && frame.height > 0 && Number.isFinite(frame.generation + frame.time);

/** Decides which frames of one run reach the screen. It decodes one at a time, and skips those that a newer one overtakes. */
export class FrameGate<Frame extends Stamp, Picture> {
  private newest?: Frame;
  private waiting?: Frame;
  private decoding = false;
  private drops = 0;
  private readonly run: number;
  private readonly screen: Screen<Frame, Picture>;

  constructor(run: number, screen: Screen<Frame, Picture>) {
    this.run = run;
    this.screen = screen;
  }

  async offer(frame: Frame) {
    const { newest } = this;
    const isOlder = newest && (frame.generation < newest.generation || frame.time < newest.time);
    if (frame.run !== this.run || !isWhole(frame) || isOlder) return;
    this.newest = this.waiting = frame;
    if (this.decoding) return;
    this.decoding = true;
    while (this.waiting) {
      const next = this.waiting;
      this.waiting = undefined;
      await this.present(next);
    }
    this.decoding = false;
  }

  /** No frame that has been offered so far is shown, not even one that is being decoded. Older ones stay refused. */
  drop() {
    this.drops++;
    this.waiting = undefined;
  }

  private async present(frame: Frame) {
    const { drops } = this;
    const isCurrent = () => drops === this.drops && frame.generation === this.newest?.generation;
    try {
      const picture = await this.screen.decode(frame);
      if (isCurrent()) this.screen.show(frame, picture);
    } catch {
      if (isCurrent()) this.screen.undecodable();
    }
  }
}

export interface Circumstances {
  runEnded: boolean;
  browserOpen: boolean;
  closedByHand: boolean;
  tabVisible: boolean;
}

/** The server streams only to those who are connected, so nobody is who cannot see. The window is open only while connected. */
export const shouldConnect = (now: Circumstances) => !now.runEnded && now.browserOpen && !now.closedByHand && now.tabVisible;

const closedKey = 'sentinel.live.closed';
const closedKept = 200;

/** The runs whose window was closed by hand. */
export function closedRuns(storage: Pick<Storage, 'getItem' | 'setItem'>) {
  const read = () => storage.getItem(closedKey)?.split(' ') ?? [];
  return {
    has: (run: string) => read().includes(run),
    set(run: string, closed: boolean) {
      const others = read().filter((other) => other !== run);
      storage.setItem(closedKey, (closed ? [...others, run] : others).slice(-closedKept).join(' '));
    },
  };
}
