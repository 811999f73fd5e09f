import { DownOutlined, PlusOutlined } from '@ant-design/icons';
import { Alert, Button, Dropdown } from 'antd';
import { useState } from 'react';
import type { Fault } from '../../../api/schema.gen';
import { useText, type Words } from '../../../ui';
import { useVocabulary } from '../editor/useVocabulary';
import { withArgument } from './named';
import { insertStep, moveStep, newStep, phases, removeStep, stepsOf, type Phase, type Sheet } from './sheet';
import { StepRow, type StepActions } from './StepRow';

const phaseText: Record<Phase, [title: Words, meaning: Words]> = {
  setup: [{ en: 'Setup', zh: '准备' }, { en: 'If this fails, the case is blocked.', zh: '准备失败时，用例记为阻塞。' }],
  steps: [{ en: 'Steps', zh: '步骤' }, { en: 'A case passes only if it expects something here.', zh: '这里至少要有一个预期，用例才可能通过。' }],
  cleanup: [{ en: 'Cleanup', zh: '清理' }, { en: 'Runs after a pass, a failure or a stop.', zh: '无论通过、失败还是停止都会执行。' }],
};

interface Props {
  sheet: Sheet;
  onChange: (sheet: Sheet) => void;
  faults: Map<number, Fault[]>;
  readOnly: boolean;
}

export function StepList({ sheet, onChange, faults, readOnly }: Props) {
  const t = useText();
  const vocabulary = useVocabulary();
  const [focused, setFocused] = useState<number>();
  const [dragged, setDragged] = useState<number>();
  const [removal, setRemoval] = useState<{ before: Sheet; after: Sheet; phase: Phase }>();
  const add = (phase: Phase, at: number, body = '') => {
    const step = newStep(body);
    setFocused(step.id);
    onChange(insertStep(sheet, phase, at, step));
  };
  const addNamed = (phase: Phase, at: number, name: string) => {
    const { args = [], short = '' } = vocabulary.step(name) ?? {};
    const first = args.filter((arg) => arg.required || arg.name === short);
    add(phase, at, first.reduce((body, arg) => withArgument(body, short, arg.name, ''), name));
  };
  const actionsOf = (phase: Phase, at: number, id: number): StepActions => ({
    addBelow: () => add(phase, at + 1),
    copy: (body) => add(phase, at + 1, body),
    move: (to, place) => onChange(moveStep(sheet, id, to, place)),
    drag: (on) => setDragged(on ? id : undefined),
    drop: dragged === undefined ? undefined : (below) => onChange(moveStep(sheet, dragged, phase, below ? at + 1 : at)),
    remove: () => {
      const after = removeStep(sheet, id);
      setRemoval({ before: sheet, after, phase });
      onChange(after);
    },
  });
  const names = vocabulary.steps.map(({ name, doc }) => ({
    key: name,
    label: <div className="step-choice"><code>{name}</code><span className="muted">{doc}</span></div>,
  }));
  return phases.map((phase) => {
    const steps = stepsOf(sheet, phase);
    if (readOnly && steps?.length === 0) return null;
    const [title, meaning] = phaseText[phase];
    const addLabel = { setup: t('Add setup step', '添加准备步骤'), steps: t('Add step', '添加步骤'), cleanup: t('Add cleanup step', '添加清理步骤') }[phase];
    return (
      <section key={phase} className="panel phase" aria-label={t(title)}>
        <header>
          <h2>{t(title)}</h2>
          <span className="muted">{t(meaning)}</span>
          {removal?.after === sheet && removal.phase === phase && (
            <Button size="small" type="link" onClick={() => onChange(removal.before)}>{t('Undo the removal', '撤销删除')}</Button>
          )}
          {steps && !readOnly && (
            <div className="row">
              <Button size="small" type="text" icon={<PlusOutlined aria-hidden />} onClick={() => add(phase, steps.length)}>{addLabel}</Button>
              <Dropdown trigger={['click']} menu={{ items: names, className: 'step-choices', onClick: ({ key }) => addNamed(phase, steps.length, key) }}>
                <Button size="small" type="text">{t('Named step', '具名步骤')} <DownOutlined aria-hidden /></Button>
              </Dropdown>
            </div>
          )}
        </header>
        {!steps && <Alert banner type="info" title={t('This part may come from an anchor. Edit it in the text view.', '这部分可能来自锚点，请在文本视图中编辑。')} />}
        <ol>
          {steps?.map((step, at) => (
            <StepRow
              key={step.id} step={step} phase={phase} at={at} count={steps.length} sheet={sheet} onChange={onChange} faults={faults.get(step.id)}
              autoFocus={focused === step.id} readOnly={readOnly} actions={actionsOf(phase, at, step.id)}
            />
          ))}
        </ol>
      </section>
    );
  });
}
