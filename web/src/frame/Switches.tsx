import { DesktopOutlined, MoonOutlined, SunOutlined } from '@ant-design/icons';
import { Button, Dropdown } from 'antd';
import { useText } from '../ui';
import { language, theme, type Theme } from './preferences';

/** The language and the theme. */
export function Switches() {
  const t = useText();
  const chosen = theme.useValue();
  const other = language.useValue() === 'en' ? 'zh' : 'en';
  const themes: Record<Theme, { label: string; icon: React.ReactNode }> = {
    system: { label: t('Follow the system', '跟随系统'), icon: <DesktopOutlined aria-hidden /> },
    light: { label: t('Light', '浅色'), icon: <SunOutlined aria-hidden /> },
    dark: { label: t('Dark', '深色'), icon: <MoonOutlined aria-hidden /> },
  };
  const items = Object.entries(themes).map(([key, item]) => ({ key, ...item }));
  return (
    <div className="switches">
      <Button type="text" size="small" lang={other} onClick={() => language.set(other)}>{t('中文', 'English')}</Button>
      <Dropdown trigger={['click']} menu={{ items, selectedKeys: [chosen], onClick: ({ key }) => theme.set(key as Theme) }}>
        <Button type="text" size="small" icon={themes[chosen].icon} aria-label={t('Theme', '主题')} title={t('Theme', '主题')} />
      </Dropdown>
    </div>
  );
}
