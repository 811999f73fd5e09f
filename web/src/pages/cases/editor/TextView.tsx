import { CloseCircleFilled } from '@ant-design/icons';
import type { EditorView } from '@codemirror/view';
import { useMemo, useState } from 'react';
import type { Fault } from '../../../api/schema.gen';
import { capitalized, useText } from '../../../ui';
import { sentenceAt } from '../steps/named';
import { CodeEditor } from './CodeEditor';
import { Compiled } from './Compiled';
import { rangeOf } from './faults';
import { useSettled } from './hooks';
import { useCompletion, useVocabulary } from './useVocabulary';

interface Props {
  label: string;
  kind: 'case' | 'flow';
  text: string;
  onChange: (text: string) => void;
  /** The faults in this text; absent until they are known. */
  checked?: { text: string; faults: Fault[] };
  /** Those in the files that it uses. */
  elsewhere?: Fault[];
  readOnly: boolean;
  height: string;
}

/** A case or a flow as YAML, above its faults and what the sentence at the cursor compiles to. */
export function TextView({ label, kind, text, onChange, checked, elsewhere = [], readOnly, height }: Props) {
  const t = useText();
  const vocabulary = useVocabulary();
  const [view, setView] = useState<EditorView>();
  const [cursor, setCursor] = useState(0);
  const [settledText, settledCursor] = [useSettled(text, 80), useSettled(cursor, 80)];
  const sentence = useMemo(() => sentenceAt(settledText, settledCursor), [settledText, settledCursor]);
  const goTo = (fault: Fault) => {
    view?.dispatch({ selection: { anchor: rangeOf(view.state.doc, fault).from }, scrollIntoView: true });
    view?.focus();
  };
  return (
    <div className="panel">
      <CodeEditor
        label={label} value={text} onChange={onChange} onCursor={setCursor} onView={setView} checked={checked} extension={useCompletion(kind)}
        readOnly={readOnly} height={height}
      />
      <div className="editor-foot">
        <section>
          <h2>{t('Errors', '错误')}</h2>
          {checked?.faults.map((fault, i) => (
            <button key={i} type="button" className="fault" onClick={() => goTo(fault)}>
              <CloseCircleFilled aria-hidden /> {!!fault.line && t(`Line ${fault.line}: `, `第 ${fault.line} 行：`)}{capitalized(fault.message)}
            </button>
          ))}
          {elsewhere.map((fault, i) => <div key={i} className="fault"><code>{fault.file}:{fault.line}</code> {fault.message}</div>)}
          {checked?.faults.length === 0 && elsewhere.length === 0 && <span className="muted">{checked.text === text ? t('None', '没有错误') : '…'}</span>}
        </section>
        <section>
          <h2>{t('Compiles to', '编译结果')}</h2>
          {sentence && !vocabulary.step(sentence) && !/^[A-Z]+_\w*$/.test(sentence)
            ? <Compiled sentence={sentence} />
            : <span className="muted">{t('Put the cursor on a sentence. Ctrl+Space completes.', '把光标放在一个句子上。按 Ctrl+Space 补全。')}</span>}
        </section>
      </div>
    </div>
  );
}
