import { HistoryOutlined } from '@ant-design/icons';
import type { ProofMark } from '../../../api/schema.gen';
import { LookTag, useText } from '../../../ui';
import { ProofTag } from '../../quality/tags';

/** A proof's verdict, while it holds. */
export function ProofMarkTag({ mark }: { mark: ProofMark }) {
  const hint = useText()('The case or a file that it uses has changed since its proof.', '证明之后，用例或它使用的文件有改动。');
  return mark.lapsed ? <LookTag look={['muted', HistoryOutlined, 'Proof lapsed', '证明已失效']} hint={hint} /> : <ProofTag verdict={mark.verdict} />;
}
