import { ArrowDownOutlined, ArrowUpOutlined, CloseCircleFilled, CodeOutlined, DeleteOutlined, HolderOutlined, MoreOutlined } from '@ant-design/icons';
import { Button, Dropdown, Input } from 'antd';
import { useMemo, useState, type DragEvent, type KeyboardEvent, type ReactNode } from 'react';
import type { Fault } from '../../../api/schema.gen';
import { capitalized, useText } from '../../../ui';
import { CodeEditor } from '../editor/CodeEditor';
import { Compiled } from '../editor/Compiled';
import { useCompletion, useVocabulary } from '../editor/useVocabulary';
import { shapeOf, withSentence } from './named';
import { NamedStep } from './NamedStep';
import { bodyOf, phases, replaceStep, type Phase, type Sheet, type Step } from './sheet';

export interface StepActions {
  addBelow: () => void;
  copy: (body: string) => void;
  move: (phase: Phase, to: number) => void;
  remove: () => void;
  drag: (on: boolean) => void;
  /** Present while a step is being dragged. */
  drop?: (below: boolean) => void;
}

interface Props {
  step: Step;
  phase: Phase;
  at: number;
  count: number;
  sheet: Sheet;
  onChange: (sheet: Sheet) => void;
  faults?: Fault[];
  autoFocus: boolean;
  readOnly: boolean;
  actions: StepActions;
}

const inLowerHalf = ({ currentTarget, clientY }: DragEvent) => clientY > currentTarget.getBoundingClientRect().top + currentTarget.clientHeight / 2;

export function StepRow({ step, phase, at, count, sheet, onChange, faults, autoFocus, readOnly, actions }: Props) {
  const t = useText();
  const vocabulary = useVocabulary();
  const completion = useCompletion('step');
  // A row keeps its form while it is typed in, whatever the words so far would parse as.
  const [mode, setMode] = useState<'sentence' | 'yaml'>();
  const [over, setOver] = useState<'above' | 'below'>();
  const body = bodyOf(step);
  const shape = useMemo(() => shapeOf(body, (word) => mode !== 'sentence' && !!vocabulary.step(word)), [body, mode, vocabulary]);
  const asYaml = mode === 'yaml' || shape.kind === 'yaml';
  const n = at + 1;
  const label = { setup: t(`Setup ${n}`, `准备 ${n}`), steps: t(`Step ${n}`, `步骤 ${n}`), cleanup: t(`Cleanup ${n}`, `清理 ${n}`) }[phase];
  const edit = (next: string, form?: typeof mode) => {
    setMode(form);
    onChange(replaceStep(sheet, step.id, next));
  };
  const enter = (event: KeyboardEvent) => {
    if (event.nativeEvent.isComposing || event.keyCode === 229 || readOnly) return; // Enter also ends a word of a Chinese input method
    event.preventDefault();
    actions.addBelow();
  };
  const tool = (name: string, icon: ReactNode, onClick: () => void, disabled = false) => (
    <Button size="small" type="text" title={name} aria-label={`${name}: ${label}`} icon={icon} onClick={onClick} disabled={disabled} />
  );
  const moveTo = { setup: t('Move to setup', '移到准备'), steps: t('Move to steps', '移到步骤'), cleanup: t('Move to cleanup', '移到清理') };
  const more = [
    { key: 'below', label: t('Insert a step below', '在下方插入步骤'), onClick: actions.addBelow },
    { key: 'copy', label: t('Duplicate', '复制'), onClick: () => actions.copy(body) },
    ...phases.filter((to) => to !== phase).map((to) => ({ key: to, label: moveTo[to], onClick: () => actions.move(to, Number.MAX_SAFE_INTEGER) })),
  ];
  return (
    <li
      className="step" data-over={actions.drop && over} data-faulty={!!faults}
      onDragOver={actions.drop && ((event) => (event.preventDefault(), setOver(inLowerHalf(event) ? 'below' : 'above')))}
      onDragLeave={() => setOver(undefined)}
      onDrop={actions.drop && ((event) => (event.preventDefault(), setOver(undefined), actions.drop?.(inLowerHalf(event)), actions.drag(false)))}
    >
      {step.before.trim() && <div className="step-comment">{step.before.trim().replace(/\n\s+/g, '\n')}</div>}
      <div
        className="step-number" draggable={!readOnly} onDragEnd={() => actions.drag(false)}
        onDragStart={(event) => (event.dataTransfer.setData('application/x-step', label), actions.drag(true))}
      >
        {!readOnly && <HolderOutlined aria-hidden />}{n}
      </div>
      <div className="step-body">
        {asYaml && <CodeEditor inline label={label} value={body} onChange={(next) => edit(next, 'yaml')} extension={completion} readOnly={readOnly} />}
        {!asYaml && shape.kind === 'named' && (
          <NamedStep shape={shape} body={body} label={label} onChange={edit} onYaml={() => setMode('yaml')} autoFocus={autoFocus} readOnly={readOnly} />
        )}
        {!asYaml && shape.kind === 'sentence' && (
          <Input.TextArea
            autoSize aria-label={label} value={shape.text} autoFocus={autoFocus} readOnly={readOnly} onPressEnter={enter}
            placeholder={t('Open /login, type "tester" into "Username", expect to see "Welcome"', '打开 /login，在“用户名”输入“tester”，应看到“欢迎”')}
            onChange={(event) => edit(withSentence(body, event.target.value), 'sentence')} onBlur={() => setMode(undefined)}
          />
        )}
        {!asYaml && shape.comment && <div className="step-comment">{shape.comment}</div>}
        {shape.kind === 'sentence' && !vocabulary.step(shape.text) && <Compiled sentence={shape.text} />}
        {faults?.map((fault, i) => <div key={i} className="fault" role="alert"><CloseCircleFilled aria-hidden /> {capitalized(fault.message)}</div>)}
      </div>
      <div className="step-tools">
        {tool(asYaml ? t('Show as a form', '以表单显示') : t('Show as YAML', '以 YAML 显示'), <CodeOutlined aria-hidden />,
          () => setMode(asYaml ? undefined : 'yaml'), shape.kind === 'yaml')}
        {!readOnly && (
          <>
            {tool(t('Move up', '上移'), <ArrowUpOutlined aria-hidden />, () => actions.move(phase, at - 1), at === 0)}
            {tool(t('Move down', '下移'), <ArrowDownOutlined aria-hidden />, () => actions.move(phase, at + 2), n === count)}
            {tool(t('Remove', '删除'), <DeleteOutlined aria-hidden />, actions.remove)}
            <Dropdown trigger={['click']} menu={{ items: more }} placement="bottomRight">
              <Button size="small" type="text" aria-label={`${t('More', '更多')}: ${label}`} icon={<MoreOutlined aria-hidden />} />
            </Dropdown>
          </>
        )}
      </div>
    </li>
  );
}
