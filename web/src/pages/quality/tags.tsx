// How the words of quality are shown. Green is kept for what has been shown to work.
import {
  ApiOutlined, AimOutlined, BugOutlined, CheckCircleFilled, CheckCircleOutlined, CloseCircleFilled, DatabaseOutlined, ExclamationCircleFilled,
  FallOutlined, FieldTimeOutlined, FormOutlined, InboxOutlined, MinusCircleOutlined, MinusOutlined, PieChartOutlined, QuestionCircleOutlined,
  RiseOutlined, SafetyCertificateFilled, StopFilled, SwapOutlined, ThunderboltOutlined, ToolOutlined, WarningOutlined,
} from '@ant-design/icons';
import type {
  Defect, JudgedCase, QualityCase, QualityComparison, QualityCriterionCoverage, QualityDiagnosis, QualityGate, QualityRequirementCoverage,
} from '../../api/schema.gen';
import { LookTag, useText, type Look, type Translate } from '../../ui';

export type Cause = QualityDiagnosis['cause'];
export type ProofVerdict = NonNullable<QualityCase['proof']>;
export type Change = NonNullable<JudgedCase['change']>;

export const causeLooks: Record<Cause, Look> = {
  PRODUCT: ['bad', BugOutlined, 'Product defect', '产品缺陷'],
  ENVIRONMENT: ['warn', ApiOutlined, 'Network or environment', '网络或环境'],
  WAIT: ['accent', FieldTimeOutlined, 'Wrong wait', '等待不当'],
  DATA_RACE: ['accent', DatabaseOutlined, 'Test-data race', '测试数据竞争'],
  LOCATOR: ['accent', AimOutlined, 'Unstable locator', '定位不稳定'],
  FLAKY: ['accent', ThunderboltOutlined, 'Flaky', '偶发不稳定'],
  CASE: ['accent', FormOutlined, 'Incomplete case', '用例不完整'],
};

export const proofLooks: Record<ProofVerdict, Look> = {
  PROVEN: ['good', SafetyCertificateFilled, 'Proven', '已证明'],
  WEAK: ['warn', WarningOutlined, 'Weak', '弱用例'],
  NOT_PASSING: ['muted', MinusCircleOutlined, 'Not passing', '未能通过'],
};

export const signalLooks: Record<QualityGate['gate'], Look> = {
  PASS: ['good', CheckCircleFilled, 'Gate: pass', '门禁：通过'],
  WARN: ['warn', ExclamationCircleFilled, 'Gate: warn', '门禁：警告'],
  BLOCK: ['bad', StopFilled, 'Gate: block', '门禁：阻断'],
};

export const adviceLooks: Record<QualityGate['advice'], Look> = {
  RELEASE: ['good', CheckCircleFilled, 'Release', '可以发布'],
  NEEDS_HUMAN: ['warn', ExclamationCircleFilled, 'A person must decide', '需人工确认'],
  HOLD: ['bad', StopFilled, 'Hold', '暂缓发布'],
};

export const directionLooks: Record<QualityComparison['direction'], Look> = {
  BETTER: ['good', RiseOutlined, 'Better', '变好'],
  WORSE: ['bad', FallOutlined, 'Worse', '变差'],
  MIXED: ['warn', SwapOutlined, 'Mixed', '有好有坏'],
  SAME: ['muted', MinusOutlined, 'The same', '持平'],
  UNKNOWN: ['muted', QuestionCircleOutlined, 'Not known', '无法判断'],
};

export const changeLooks: Record<Change, Look> = {
  broken: ['bad', FallOutlined, 'Newly failing', '新增失败'],
  'still-failing': ['warn', CloseCircleFilled, 'Still failing', '仍然失败'],
  unverified: ['muted', QuestionCircleOutlined, 'Not retested', '未重测'],
  fixed: ['good', RiseOutlined, 'Fixed', '已修复'],
};

export const stateLooks: Record<QualityCriterionCoverage['state'], Look> = {
  FAILING: ['bad', CloseCircleFilled, 'Failing', '未通过'],
  UNCOVERED: ['warn', WarningOutlined, 'No case', '无用例'],
  UNVERIFIED: ['muted', QuestionCircleOutlined, 'Unverified', '未验证'],
  EFFECTIVE: ['good', CheckCircleFilled, 'Effective', '有效'],
  PROVEN: ['good', SafetyCertificateFilled, 'Proven', '已证明'],
};

export const levelLooks: Record<QualityRequirementCoverage['level'], Look> = {
  FULL: ['accent', CheckCircleOutlined, 'Fully covered', '完全覆盖'],
  PARTIAL: ['warn', PieChartOutlined, 'Partly covered', '部分覆盖'],
  NONE: ['bad', MinusCircleOutlined, 'Not covered', '未覆盖'],
};

export const defectLooks: Record<Defect['status'], Look> = {
  open: ['bad', BugOutlined, 'Open', '未解决'],
  fixed: ['accent', ToolOutlined, 'Fixed', '已修复'],
  closed: ['muted', InboxOutlined, 'Closed', '已关闭'],
};

export const keysOf = <Key extends string>(looks: Record<Key, unknown>) => Object.keys(looks) as Key[];

export const wordOf = (t: Translate, [, , en, zh]: Look) => t(en, zh);

/** The choices of a FilterSelect. */
export const choicesOf = (t: Translate, looks: Record<string, Look>) =>
  Object.entries(looks).map(([value, look]): [string, string] => [value, wordOf(t, look)]);

export function CauseTag({ cause }: { cause: Cause | undefined }) {
  return <LookTag look={cause ? causeLooks[cause] : ['muted', QuestionCircleOutlined, 'Not diagnosed', '未诊断']} />;
}

export function ConfidenceTag({ confidence }: { confidence: QualityDiagnosis['confidence'] }) {
  const t = useText();
  const [marks, en, zh] = { HIGH: ['●●●', 'High', '高'], MEDIUM: ['●●○', 'Medium', '中'], LOW: ['●○○', 'Low', '低'] }[confidence];
  return <span className="muted nowrap" style={{ fontSize: 12 }}><span aria-hidden>{marks} </span>{t(`${en} confidence`, `置信度${zh}`)}</span>;
}

/** With no verdict: the case has no proof, or it has lapsed. */
export function ProofTag({ verdict }: { verdict: ProofVerdict | undefined }) {
  const t = useText();
  const hints = {
    PROVEN: t('It fails under every decisive fault, waived ones aside.', '除已豁免的之外，每个决定性故障都会使它失败。'),
    WEAK: t('It still passes under an injected fault.', '注入故障后它仍然通过。'),
    NOT_PASSING: t('It failed with no fault injected, so nothing was proven.', '未注入故障时就已失败，因此无法证明。'),
  };
  return <LookTag look={verdict ? proofLooks[verdict] : ['muted', QuestionCircleOutlined, 'No proof', '未证明']} hint={verdict && hints[verdict]} />;
}

export function FlakyTag() {
  return <LookTag look={['warn', ThunderboltOutlined, 'Flaky', '不稳定']} />;
}
