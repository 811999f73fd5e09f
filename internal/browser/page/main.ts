// Runs in an isolated world of every document, where the page can neither see it nor change its built-ins.
import * as act from './act';
import * as aftermath from './aftermath';
import * as choose from './choose';
import { drawsChinese } from './fonts';
import { adopt, focusedFrame, framesAt, outOfFrame, through } from './frames';
import { disarm, isDragging, listen } from './guard';
import { idle } from './idle';
import { asOnlooker, news, noteActions } from './look';
import { Blocked, type Obstacle, type Query } from './protocol';
import * as read from './read';
import { withRecheck } from './recheck';
import { restoreStorage, saveStorage } from './storage';
import { pause } from './timing';

/** Ends an action. By the next task its handlers have run and any navigation that they began has been announced. */
async function finish(): Promise<{ closed: boolean; value?: string }> {
  disarm();
  await pause(0);
  return { closed: window.closed, ...act.filled() };
}

/** Waits until what the page holds now has been drawn. */
async function drawn(): Promise<object> {
  await Promise.race([new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))), pause(1000)]);
  return {};
}

const operations = {
  ...read,
  ...aftermath,
  click: (query: Query) => withRecheck(query, act.click),
  hover: act.hover,
  fill: act.fill,
  reselect: act.reselect,
  focus: act.focus,
  toggle: act.toggle,
  toggled: act.toggled,
  upload: act.upload,
  scrollTo: act.scrollTo,
  scrollToPoint: act.scrollToPoint,
  holdDropTarget: act.holdDropTarget,
  dropPoint: act.dropPoint,
  open: choose.open,
  option: choose.option,
  listState: choose.listState,
  scrollList: choose.scrollList,
  search: choose.search,
  leave: choose.leave,
  pointAtBox: choose.pointAtBox,
  framesAt,
  focusedFrame,
  outOfFrame,
  through,
  saveStorage,
  drawsChinese,
  finish,
  drawn,
  idle,
  dragging: () => ({ dragging: isDragging() }),
};

interface Call {
  operation: keyof typeof operations;
  argument: unknown;
  /** How many actions the driver has taken. */
  actions: number;
  /** First wait up to this many milliseconds for the page to change. */
  wait?: number;
  onlooker?: boolean;
}

async function call({ operation, argument, actions, wait, onlooker }: Call): Promise<{ result: unknown } | { obstacle: Obstacle }> {
  if (!onlooker) noteActions(actions);
  if (wait) await news(wait);
  try {
    const run = operations[operation] as (argument: unknown) => unknown;
    return { result: await (onlooker ? asOnlooker(() => run(argument)) : run(argument)) };
  } catch (error) {
    if (error instanceof Blocked) return { obstacle: error.obstacle };
    throw error;
  }
}

listen();
Object.assign(globalThis, { sentinel: { call, adopt, restoreStorage, heldElement: act.heldElement } });
