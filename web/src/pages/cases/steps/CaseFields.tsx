import { Input, Select } from 'antd';
import { useId } from 'react';
import { useText } from '../../../ui';
import { priorities } from '../../../ui/review';
import { fieldOf, phases, withField, type Sheet } from './sheet';

interface Props {
  sheet: Sheet;
  onChange: (sheet: Sheet) => void;
  tags: string[];
  readOnly: boolean;
  autoFocus: boolean;
}

const shown: string[] = ['name', 'priority', 'tags', 'covers', ...phases];

export function CaseFields({ sheet, onChange, tags, readOnly, autoFocus }: Props) {
  const t = useText();
  const id = useId();
  const [name, priority] = [fieldOf(sheet, 'name'), fieldOf(sheet, 'priority')];
  const elsewhere = t('Edit it in the text view', '请在文本视图中编辑');
  const others = sheet.entries.map(({ key }) => key).filter((key) => !shown.includes(key));
  const list = (key: string, label: string, placeholder: string, known: string[]) => {
    const value = fieldOf(sheet, key);
    return (
      <div>
        <label htmlFor={id + key}>{label}</label>
        <Select
          id={id + key} mode="tags" value={value ?? []} disabled={readOnly || !value} placeholder={value ? !readOnly && placeholder : elsewhere}
          options={known.map((value) => ({ value }))} tokenSeparators={[',', '，']} notFoundContent={null} suffixIcon={null}
          onChange={(next: string[]) => onChange(withField(sheet, key, next.map((one) => one.trim()).filter(Boolean)))}
        />
      </div>
    );
  };
  return (
    <div className="panel case-fields">
      <div>
        <label htmlFor={`${id}name`}>{t('Name', '名称')}</label>
        <Input
          id={`${id}name`} value={name?.[0]} readOnly={readOnly} disabled={!name} autoFocus={autoFocus && !name?.[0]} autoComplete="off"
          placeholder={name ? t('What this case shows', '这个用例验证什么') : elsewhere}
          onChange={(event) => onChange(withField(sheet, 'name', event.target.value))}
        />
      </div>
      <div>
        <label htmlFor={`${id}priority`}>{t('Priority', '优先级')}</label>
        <Select
          id={`${id}priority`} value={priority?.[0] ?? 'P2'} disabled={readOnly || !priority} options={priorities.map((value) => ({ value }))}
          onChange={(next: string) => onChange(withField(sheet, 'priority', next))}
        />
      </div>
      {list('tags', t('Tags', '标签'), t('Such as smoke', '例如 smoke'), tags)}
      {list('covers', t('Covers', '覆盖的验收标准'), t('IDs of criteria, such as AUTH-1.1', '例如 AUTH-1.1'), [])}
      {others.length > 0 && <div className="others muted">{t('Also in the text view: ', '文本视图中还有：')}<code>{others.join(', ')}</code></div>}
    </div>
  );
}
