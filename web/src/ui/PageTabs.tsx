import { Tabs } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';

/** Tabs whose choice is the URL's `:tab`, below `base`. */
export function PageTabs({ base, items }: { base: string; items: { key: string; label: string; children: ReactNode }[] }) {
  const navigate = useNavigate();
  const { tab } = useParams();
  const active = items.find(({ key }) => key === tab) ?? items[0];
  return (
    <Tabs destroyOnHidden activeKey={active?.key} items={items} onTabClick={(key) => void navigate(`${base}/${key}`)} style={{ marginTop: -12 }} />
  );
}
