import { CloseOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Dropdown, Tooltip } from 'antd';
import { useId, useState } from 'react';
import { useText } from '../../../ui';
import { useVocabulary } from '../editor/useVocabulary';
import { withArgument, type Shape } from './named';

interface Props {
  shape: Extract<Shape, { kind: 'named' }>;
  body: string;
  label: string;
  onChange: (body: string) => void;
  onYaml: () => void;
  autoFocus: boolean;
  readOnly: boolean;
}

/** A step's name, and a field for each argument. A list, a map or a value whose JSON type matters is edited as YAML. */
export function NamedStep({ shape, body, label, onChange, onYaml, autoFocus, readOnly }: Props) {
  const t = useText();
  const id = useId();
  const [added, setAdded] = useState<string>();
  const { args = [], short = '', doc } = useVocabulary().step(shape.name) ?? {};
  const set = (key: string, text: string | null) => onChange(withArgument(body, short, key, text));
  const unused = args.filter(({ name }) => !shape.args.some(({ key }) => (key || short) === name));
  const choices = unused.map(({ name, doc }) => ({
    key: name,
    label: <div className="step-choice"><code>{name}</code><span className="muted">{doc}</span></div>,
    onClick: () => (setAdded(name), set(name, '')),
  }));
  return (
    <div className="named-step">
      <Tooltip title={doc}><code className="step-name" data-manual={shape.name.toUpperCase() === 'MANUAL_CHECK'}>{shape.name}</code></Tooltip>
      {shape.args.map(({ key, text, source }, i) => {
        const name = key || short;
        const argument = args.find((arg) => arg.name === name);
        return (
          <span className="argument" key={name}>
            <span className="muted" title={argument?.doc}>{name}</span>
            {text === null || text.includes('\n') || argument?.typed ? (
              <button type="button" className="mono" title={t('Show as YAML', '以 YAML 显示')} onClick={onYaml}>{source}</button>
            ) : (
              <input
                aria-label={`${label}: ${name}`} value={text} readOnly={readOnly} list={`${id}${i}`} spellCheck={false}
                autoFocus={added ? added === name : autoFocus && i === 0} onChange={(event) => set(key, event.target.value)}
              />
            )}
            {!!argument?.options.length && <datalist id={`${id}${i}`}>{argument.options.map((option) => <option key={option} value={option} />)}</datalist>}
            {!readOnly && !argument?.required && key && (
              <button type="button" className="drop" aria-label={t(`Remove ${name}`, `删除 ${name}`)} onClick={() => set(key, null)}>
                <CloseOutlined aria-hidden />
              </button>
            )}
          </span>
        );
      })}
      {!readOnly && choices.length > 0 && (
        <Dropdown trigger={['click']} menu={{ items: choices, className: 'step-choices' }}>
          <Button className="quiet" size="small" type="text" aria-label={`${t('Add argument', '添加参数')}: ${label}`} icon={<PlusOutlined aria-hidden />} />
        </Dropdown>
      )}
    </div>
  );
}
