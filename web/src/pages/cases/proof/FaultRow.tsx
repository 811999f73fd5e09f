import { CheckCircleFilled, CheckOutlined, MinusCircleOutlined, PlusOutlined, WarningOutlined } from '@ant-design/icons';
import { Form, Input } from 'antd';
import { useState } from 'react';
import { api } from '../../../api/client';
import type { CaseProof, QualityFault } from '../../../api/schema.gen';
import { capitalized, LookTag, RoleButton, Time, useProject, useText, type Look } from '../../../ui';
import { FormDialog, useRequired } from '../../../ui/forms';
import { withProposal } from './proposal';

/** The case's text as it is being edited. */
export interface Editing {
  text: string;
  readOnly: boolean;
  onChange: (text: string) => void;
}

interface Props {
  caseId: number;
  of: CaseProof;
  fault: QualityFault;
  /** The text of the version that was proven. */
  proven?: string;
  editing: Editing;
}

function lookOf({ caught, waiver, decisive }: QualityFault): Look {
  if (caught) return ['good', CheckCircleFilled, 'Caught', '已发现'];
  return waiver ? ['muted', MinusCircleOutlined, 'Waived', '已豁免'] : [decisive ? 'warn' : 'muted', WarningOutlined, 'Survived', '未发现'];
}

export function FaultRow(props: Props) {
  const t = useText();
  const { fault } = props;
  const { waiver } = fault;
  const description = capitalized(t(fault.description, fault.description_zh));
  return (
    <li aria-label={description}>
      <LookTag look={lookOf(fault)} />
      <div>
        <div className="row-title">{description}{!fault.decisive && <span className="muted lesser">{t('lesser', '次要')}</span>}</div>
        {fault.caught ? <div className="muted">{capitalized(t(fault.caught_by))}</div> : <div>{capitalized(t(fault.risk))}</div>}
        {waiver && (
          <div className="muted waiver">
            {waiver.by ? t(`Waived by ${waiver.by}`, `由 ${waiver.by} 豁免`) : t('Waived in the case’s text', '已在用例文本中豁免')}
            {waiver.at && <>{t(', ', '，')}<Time at={waiver.at} /></>}{t(': ', '：')}{waiver.reason}
          </div>
        )}
        {!fault.caught && !waiver && fault.proposal && <pre aria-label={t('Proposed assertion', '建议的断言')}>{fault.proposal.trimEnd()}</pre>}
        {!fault.caught && <div className="row">{!waiver && <AddProposal {...props} />}{!props.of.lapsed && <Waive {...props} />}</div>}
      </div>
    </li>
  );
}

function AddProposal({ of, fault, proven, editing }: Props) {
  const t = useText();
  const place = of.places[fault.id];
  if (!fault.proposal || proven === undefined) return null;
  const next = place ? withProposal(editing.text, proven, place, fault.proposal) : null;
  const byHand = t('Add this yourself: its step has changed, or lies within a flow or a sentence.', '请自行添加：对应的步骤已改动，或位于流程、长句的中间。');
  if (next === null) return <span className="muted">{byHand}</span>;
  const there = next === editing.text;
  return (
    <RoleButton
      need="tester" size="small" icon={there ? <CheckOutlined /> : <PlusOutlined />} disabled={there || editing.readOnly} onClick={() => editing.onChange(next)}
    >
      {there ? t('In the draft', '已加入草稿') : t('Add to the draft', '加入草稿')}
    </RoleButton>
  );
}

const waiverPath = '/projects/{project}/cases/{id}/proofs/{version}/faults/{fault}/waiver';

function Waive({ caseId, of, fault }: Props) {
  const [t, required, { path }] = [useText(), useRequired(), useProject()];
  const now = { path: { ...path, id: caseId, version: of.version, fault: fault.id }, query: { fingerprint: of.proof.fingerprint } };
  const [seen, setSeen] = useState<typeof now>();
  const waive = api.useMutation('put', waiverPath, { meta: { inline: true } });
  const withdraw = api.useMutation('delete', waiverPath);
  if (fault.waiver) {
    return fault.waiver.by && (
      <RoleButton need="tester" size="small" loading={withdraw.isPending} onClick={() => withdraw.mutate({ params: now })}>
        {t('Withdraw the waiver', '撤销豁免')}
      </RoleButton>
    );
  }
  return (
    <>
      <RoleButton need="tester" size="small" onClick={() => setSeen(now)}>{t('Waive', '豁免')}</RoleButton>
      {seen && (
        <FormDialog<{ reason: string }>
          title={t('Waive this fault?', '豁免该故障？')} verb={t('Waive', '豁免')} onClose={() => setSeen(undefined)}
          submit={(body) => waive.mutateAsync({ params: seen, body })}
        >
          <p>{capitalized(t(fault.risk))}</p>
          <Form.Item
            name="reason" label={t('Why that does not matter', '为什么这无关紧要')} rules={[{ ...required, whitespace: true }]}
            extra={t('It is recorded under your name, and lasts until the case changes.', '将以你的名义记录，在用例改动之前一直有效。')}
          >
            <Input.TextArea autoSize={{ minRows: 2, maxRows: 6 }} maxLength={2000} />
          </Form.Item>
        </FormDialog>
      )}
    </>
  );
}
