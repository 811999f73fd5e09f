// What importing a requirement document and an OpenAPI document have in common.
import { FileTextOutlined, UploadOutlined } from '@ant-design/icons';
import { Alert, Input, Segmented, Select, Upload } from 'antd';
import { useId } from 'react';
import { Link } from 'react-router';
import type { Drafted, ReadWarning } from '../api/schema.gen';
import { useProject } from './project';
import { capitalized, plural, useText } from './text';

export interface Source {
  way: 'paste' | 'upload';
  name: string;
  text: string;
  file?: File;
}

/** The file that was chosen, or the pasted text as one. */
export function fileOf({ way, name, text, file }: Source) {
  if (way === 'upload') return file;
  return text.trim() && name.trim() ? new File([text], name.trim()) : undefined;
}

/** A file as a request's body. The API's description can only call its bytes a string. */
export const bodyOf = (content: Blob) => ({ body: '', bodySerializer: () => content, headers: { 'Content-Type': 'application/octet-stream' } });

export function EncodingField({ value, onChange }: { value: string; onChange: (encoding: string) => void }) {
  const id = useId();
  const options = ['utf-8', 'gbk', 'gb18030', 'big5', 'shift_jis', 'windows-1252'].map((name) => ({ value: name, label: name.toUpperCase() }));
  return (
    <div className="row">
      <label htmlFor={id}>{useText()('Text encoding', '文本编码')}</label>
      <Select id={id} value={value} onChange={onChange} options={options} style={{ width: 160 }} />
    </div>
  );
}

/** What generating did to the stored cases. */
export function DraftedSummary({ drafted }: { drafted: Drafted }) {
  const t = useText();
  const { to } = useProject();
  const links = drafted.outdated.map(({ id, name }) => <li key={id}><Link to={to(`/cases/${id}`)}>{name}</Link></li>);
  return (
    <>
      <Figures
        figures={[
          [t('New drafts', '新草稿'), drafted.created], [t('Updated', '已更新'), drafted.updated], [t('Unchanged', '未变化'), drafted.unchanged],
          [t('Kept as edited', '保留人工修改'), drafted.kept], [t('Archived', '已归档'), drafted.archived],
        ]}
      />
      {links.length > 0 && (
        <Alert
          type="warning" showIcon description={<ul className="scroll-list">{links}</ul>}
          title={t('These were edited, and their source has changed since. Look them over.', '这些用例被修改过，而其来源已经变化，请复查。')}
        />
      )}
    </>
  );
}

interface Props {
  source: Source;
  onChange: (source: Source) => void;
  accept: string;
  formats: string;
  example: string;
}

export function SourcePicker({ source, onChange, accept, formats, example }: Props) {
  const t = useText();
  const id = useId();
  return (
    <>
      <Segmented<Source['way']>
        block aria-label={t('Source', '来源')} value={source.way} onChange={(way) => onChange({ ...source, way })}
        options={[{ value: 'upload', label: t('Upload a file', '上传文件') }, { value: 'paste', label: t('Paste text', '粘贴文本') }]}
      />
      {source.way === 'upload' ? (
        <Upload.Dragger accept={accept} showUploadList={false} aria-label={t('File', '文件')} beforeUpload={(file) => (onChange({ ...source, file }), false)}>
          <div className="empty-state" style={{ padding: '24px 0' }}>
            <div className="icon" aria-hidden>{source.file ? <FileTextOutlined /> : <UploadOutlined />}</div>
            <h2>{source.file?.name ?? t('Choose a file, or drop it here', '选择文件，或拖到这里')}</h2>
            <div className="description">{formats}</div>
          </div>
        </Upload.Dragger>
      ) : (
        <>
          <div className="field">
            <label htmlFor={`${id}text`}>{t('Document', '文档内容')}</label>
            <Input.TextArea
              id={`${id}text`} className="mono" rows={12} placeholder={example} value={source.text} spellCheck={false}
              onChange={(event) => onChange({ ...source, text: event.target.value })}
            />
          </div>
          <div className="field">
            <label htmlFor={`${id}name`}>{t('File name', '文件名')}</label>
            <Input id={`${id}name`} value={source.name} onChange={(event) => onChange({ ...source, name: event.target.value })} />
          </div>
        </>
      )}
    </>
  );
}

export function Warnings({ warnings }: { warnings: ReadWarning[] | null | undefined }) {
  const t = useText();
  if (!warnings?.length) return null;
  return (
    <Alert
      type="warning" showIcon title={t(`${plural(warnings.length, 'warning')}: repaired or left out`, `${warnings.length} 条警告：已修复或略去的内容`)}
      description={(
        <ul className="scroll-list" style={{ maxHeight: 132 }}>
          {warnings.map(({ place, message }, i) => <li key={i}><span className="muted">{t(place)}</span> {capitalized(t(message))}</li>)}
        </ul>
      )}
    />
  );
}

export function Figures({ figures }: { figures: [label: string, count: number][] }) {
  return <div className="panel figures">{figures.map(([label, count]) => <div key={label}><strong>{count.toLocaleString('en')}</strong>{label}</div>)}</div>;
}
