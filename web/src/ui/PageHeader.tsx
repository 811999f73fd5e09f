import { ArrowLeftOutlined } from '@ant-design/icons';
import { useEffect, type ReactNode } from 'react';
import { Link } from 'react-router';

/** Names the browser's tab. */
export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Sentinel`;
  }, [title]);
}

interface Props {
  title: string;
  description?: ReactNode;
  /** Beside the title. */
  tags?: ReactNode;
  actions?: ReactNode;
  back?: { to: string; label: string };
}

export function PageHeader({ title, description, tags, actions, back }: Props) {
  useTitle(title);
  return (
    <header className="page-header">
      {back && <Link className="back" to={back.to}><ArrowLeftOutlined aria-hidden /> {back.label}</Link>}
      <div className="page-header-line">
        <h1>{title}</h1>
        {tags}
        {actions && <div className="actions row">{actions}</div>}
      </div>
      {description && <div className="description">{description}</div>}
    </header>
  );
}
