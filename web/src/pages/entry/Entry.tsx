import type { ReactNode } from 'react';
import { Brand } from '../../frame/Brand';
import { Switches } from '../../frame/Switches';
import { useTitle } from '../../ui';

interface Props {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}

export function EntryCard({ title, lead, children }: Props) {
  return <><Brand /><div className="panel"><h1>{title}</h1><p>{lead}</p>{children}</div></>;
}

/** A page for someone who is not signed in. */
export function Entry(card: Props) {
  useTitle(card.title);
  return <main className="entry"><EntryCard {...card} /><Switches /></main>;
}
