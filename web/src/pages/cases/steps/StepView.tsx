import { Alert, Button } from 'antd';
import { useMemo, useState } from 'react';
import type { Fault } from '../../../api/schema.gen';
import { capitalized, ErrorAlert, Loading, useText } from '../../../ui';
import { useTags } from '../facts';
import { useVocabularyQuery } from '../editor/useVocabulary';
import { CaseFields } from './CaseFields';
import { insertStep, newStep, parseSheet, renderSheet, stepsOf, type Sheet } from './sheet';
import { StepList } from './StepList';

interface Props {
  text: string;
  onChange: (text: string) => void;
  checked?: { text: string; faults: Fault[] };
  elsewhere?: Fault[];
  readOnly: boolean;
  isNew: boolean;
  showText: () => void;
}

/** A case with no steps gets an empty row to type in. */
function open(text: string) {
  const sheet = parseSheet(text);
  return { text, sheet: sheet && stepsOf(sheet, 'steps')?.length === 0 ? insertStep(sheet, 'steps', 0, newStep()) : sheet };
}

export function StepView({ text, onChange, checked, elsewhere = [], readOnly, isNew, showText }: Props) {
  const t = useText();
  const [vocabulary, tags] = [useVocabularyQuery(), useTags()];
  // The pieces outlive an edit, so that rows keep their focus and a step that is half typed does not break the list.
  const [held, setHeld] = useState(() => open(text));
  if (held.text !== text) setHeld(open(text));
  const { sheet } = held;
  const change = (next: Sheet) => {
    const edited = renderSheet(next).text;
    setHeld({ text: edited, sheet: next });
    onChange(edited);
  };
  const [placed, setPlaced] = useState<{ of?: Fault[]; byStep: Map<number, Fault[]>; rest: Fault[] }>({ byStep: new Map(), rest: [] });
  const rendered = useMemo(() => sheet && renderSheet(sheet), [sheet]);
  if (checked?.text === text && checked.faults !== placed.of) {
    const lines = rendered?.text.trimEnd() === text.trimEnd() ? [...rendered.lines] : [];
    const next = { of: checked.faults, byStep: new Map<number, Fault[]>(), rest: [] as Fault[] };
    for (const fault of checked.faults) {
      const id = lines.find(([, [first, last]]) => first <= (fault.line ?? 0) && (fault.line ?? 0) <= last)?.[0];
      if (id === undefined) next.rest.push(fault);
      else next.byStep.set(id, [...(next.byStep.get(id) ?? []), fault]);
    }
    setPlaced(next);
  }
  const toText = <Button size="small" onClick={showText}>{t('Open the text view', '打开文本视图')}</Button>;
  if (!sheet) {
    const title = t('The YAML must be mended before it can be shown as steps.', '需要先修正 YAML，才能以步骤列表显示。');
    return <Alert type="warning" showIcon title={title} description={placed.rest[0]?.message} action={toText} />;
  }
  if (!vocabulary.data) return vocabulary.error ? <ErrorAlert error={vocabulary.error} retry={vocabulary.refetch} /> : <Loading />;
  const rest = [...(checked ? placed.rest : []), ...elsewhere].map((fault, i) => (
    <div key={i}>{elsewhere.includes(fault) && <code>{fault.file}:{fault.line} </code>}{capitalized(fault.message)}</div>
  ));
  return (
    <>
      <CaseFields sheet={sheet} onChange={change} tags={tags} readOnly={readOnly} autoFocus={isNew} />
      <StepList sheet={sheet} onChange={change} faults={placed.byStep} readOnly={readOnly} />
      {rest.length > 0 && <Alert type="error" showIcon title={rest} action={toText} />}
    </>
  );
}
