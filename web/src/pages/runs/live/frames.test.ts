import { describe, expect, test } from 'vitest';

import { closedRuns, FrameGate, shouldConnect, type Circumstances, type Stamp } from './frames';

const frame = (changes: Partial<Stamp>): Stamp => ({
  run: 1,
  instance: 1,
  target: 'tab',
  generation: 1,
  width: 1280,
  height: 720,
  time: 1,
  ...changes,
});

/** A gate whose decodes end when the test says. */
function watching(run: number, shown: string[] = []) {
  const decodes: { resolve(picture: null): void; reject(): void }[] = [];
  const gate = new FrameGate<Stamp, null>(run, {
    decode: () => new Promise((resolve, reject) => decodes.push({ resolve, reject })),
    show: ({ run, generation, time }) => shown.push(`${run}/${generation}/${time}`),
    undecodable: () => shown.push('undecodable'),
  });
  const finish = async (ok = true) => {
    const decode = decodes.shift();
    if (ok) decode?.resolve(null);
    else decode?.reject();
    await new Promise((done) => setTimeout(done));
  };
  return { gate, shown, decodes, finish, offer: (changes: Partial<Stamp>) => void gate.offer(frame({ run, ...changes })) };
}

describe('the gate', () => {
  test('shows a frame only once it has decoded', async () => {
    const view = watching(1);
    view.offer({});
    expect(view.shown).toEqual([]);
    await view.finish();
    expect(view.shown).toEqual(['1/1/1']);
  });

  test.each<Partial<Stamp>>([
    { run: 2, time: 9 },
    { generation: 1, time: 9 },
    { time: 4 },
    { generation: 3, time: 4 },
    { time: NaN },
    { time: 9, width: 0 },
    { time: 9, target: '' },
    { time: 9, instance: 0 },
  ])('refuses %o after generation 2 at time 5, and goes on', async (changes) => {
    const view = watching(1);
    view.offer({ generation: 2, time: 5 });
    await view.finish();
    view.offer({ generation: 2, ...changes });
    await view.finish();
    view.offer({ generation: 2, time: 6 });
    await view.finish();
    expect(view.shown).toEqual(['1/2/5', '1/2/6']);
  });

  test('drops a late decode of the run that the viewer has left', async () => {
    const a = watching(1);
    a.offer({ time: 1 });
    a.offer({ time: 2 });
    a.gate.drop();
    const b = watching(2, a.shown);
    b.offer({});
    await b.finish();
    await a.finish();
    expect(a.shown).toEqual(['2/1/1']);
    expect(a.decodes).toEqual([]);
  });

  test('drops a late decode of a tab that the run has left', async () => {
    const view = watching(1);
    view.offer({});
    view.offer({ generation: 2, time: 2 });
    await view.finish();
    await view.finish();
    expect(view.shown).toEqual(['1/2/2']);
  });

  test('goes on after a reconnect, but never back in time', async () => {
    const view = watching(1);
    view.offer({ time: 5 });
    view.gate.drop();
    view.offer({ time: 4 });
    await view.finish();
    view.offer({ time: 5, generation: 2 });
    await view.finish();
    expect(view.shown).toEqual(['1/2/5']);
  });

  test('keeps up with a flood by skipping to the newest', async () => {
    const view = watching(1);
    for (let time = 1; time <= 100; time++) view.offer({ time });
    await view.finish();
    await view.finish();
    expect(view.shown).toEqual(['1/1/1', '1/1/100']);
    expect(view.decodes).toEqual([]);
  });

  test('reports bytes that are no picture, and recovers', async () => {
    const view = watching(1);
    view.offer({});
    await view.finish(false);
    view.offer({ time: 2 });
    await view.finish();
    expect(view.shown).toEqual(['undecodable', '1/1/2']);
  });
});

test.each<Partial<Circumstances>>([{ browserOpen: false }, { tabVisible: false }, { closedByHand: true }, { runEnded: true }])(
  'nobody is connected with %o',
  (change) => {
    const now = { runEnded: false, browserOpen: true, closedByHand: false, tabVisible: true };
    expect([shouldConnect(now), shouldConnect({ ...now, ...change })]).toEqual([true, false]);
  },
);

test('a closed window is remembered for its own run until it is reopened', () => {
  const kept = new Map<string, string>();
  const storage = { getItem: (key: string) => kept.get(key) ?? null, setItem: (key: string, value: string) => void kept.set(key, value) };
  closedRuns(storage).set('a', true);
  expect([closedRuns(storage).has('a'), closedRuns(storage).has('b')]).toEqual([true, false]);
  closedRuns(storage).set('a', false);
  expect(closedRuns(storage).has('a')).toBe(false);
});
