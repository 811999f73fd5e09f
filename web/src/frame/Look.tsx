import { LoadingOutlined } from '@ant-design/icons';
import { App, ConfigProvider, theme, type ThemeConfig } from 'antd';
import enUS from 'antd/es/locale/en_US';
import zhCN from 'antd/es/locale/zh_CN';
import dayjs from 'dayjs';
import 'dayjs/locale/zh-cn';
import { useLayoutEffect, useMemo, type ReactNode } from 'react';
import { useLanguage } from '../ui/text';
import { useDark } from './preferences';
import './look.css';

const palettes = {
  light: {
    accent: '#4f5bd5', 'accent-soft': '#eef0fd', good: '#177c47', bad: '#cc2f35', warn: '#a15c07',
    page: '#f6f7f9', surface: '#ffffff', raised: '#ffffff', subtle: '#f8f9fb', line: '#e6e8ee', edge: '#d3d7e0', text: '#1b1f2a', muted: '#626a7c',
  },
  dark: {
    accent: '#8f99fb', 'accent-soft': '#232744', good: '#4cc38a', bad: '#ff7b7f', warn: '#f0b04f',
    page: '#0f1117', surface: '#171a22', raised: '#1f232e', subtle: '#1c202a', line: '#282d3a', edge: '#394052', text: '#e5e8ef', muted: '#98a0b3',
  },
};

function themeOf(dark: boolean): ThemeConfig {
  const c = dark ? palettes.dark : palettes.light;
  const tint = (colour: string, percent: number) => `color-mix(in srgb, ${colour} ${percent}%, ${c.surface})`;
  const accent = dark ? '#6875f5' : c.accent;
  return {
    algorithm: dark ? theme.darkAlgorithm : theme.defaultAlgorithm,
    token: {
      colorPrimary: accent, colorInfo: accent, colorLink: c.accent, colorSuccess: c.good, colorError: c.bad, colorWarning: c.warn,
      colorPrimaryBg: c['accent-soft'], colorInfoBg: c['accent-soft'], colorInfoBorder: tint(c.accent, 28),
      colorSuccessBg: tint(c.good, 9), colorSuccessBorder: tint(c.good, 28), colorErrorBg: tint(c.bad, 8), colorErrorBorder: tint(c.bad, 28),
      colorWarningBg: tint(c.warn, 9), colorWarningBorder: tint(c.warn, 28),
      colorBgLayout: c.page, colorBgContainer: c.surface, colorBgElevated: c.raised, colorBorder: c.edge, colorBorderSecondary: c.line,
      colorTextPlaceholder: tint(c.muted, 70), colorText: c.text, colorTextSecondary: c.muted, colorTextDescription: c.muted,
      fontFamily: 'var(--sans)', fontFamilyCode: 'var(--mono)', borderRadius: 6, borderRadiusLG: 10, motionDurationSlow: '0.2s',
    },
    components: {
      Alert: { withDescriptionPadding: '12px 16px', withDescriptionIconSize: 20, fontSizeLG: 14 },
      Button: { primaryShadow: 'none', defaultShadow: 'none', dangerShadow: 'none', fontWeight: 500 },
      Card: { headerFontSize: 15, headerHeight: 50, bodyPadding: 20, headerPadding: 20 },
      Table: { headerBg: c.subtle, headerColor: c.muted, headerSplitColor: 'transparent', rowHoverBg: c.subtle, cellPaddingInlineMD: 14 },
      Tabs: { itemSelectedColor: c.accent, inkBarColor: c.accent },
      Input: { colorTextDisabled: c.muted },
      Select: { colorTextDisabled: c.muted },
      Form: { itemMarginBottom: 18, verticalLabelPadding: '0 0 4px' },
    },
  };
}

/** The theme and the language, for Ant Design, dayjs and our own style sheets. */
// The library's own spinner can stay behind after a quick answer, unseen, and adds "loading" to the button's name.
const button = { autoInsertSpace: false, loadingIcon: <LoadingOutlined aria-hidden /> };

export function Look({ children }: { children: ReactNode }) {
  const dark = useDark();
  const chinese = useLanguage() === 'zh';
  const config = useMemo(() => themeOf(dark), [dark]);
  useLayoutEffect(() => {
    const root = document.documentElement;
    root.lang = chinese ? 'zh-CN' : 'en';
    root.dataset.theme = root.style.colorScheme = dark ? 'dark' : 'light';
    for (const [name, colour] of Object.entries(dark ? palettes.dark : palettes.light)) root.style.setProperty(`--${name}`, colour);
    dayjs.locale(chinese ? 'zh-cn' : 'en');
  }, [dark, chinese]);
  return (
    <ConfigProvider theme={config} locale={chinese ? zhCN : enUS} button={button} wave={{ disabled: true }}>
      <App>{children}</App>
    </ConfigProvider>
  );
}
