import { CompassOutlined, WarningOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useNavigate, useRouteError } from 'react-router';
import { problemOf } from '../api/problem';
import { EmptyState, useText, useTitle } from '../ui';

export function NotFound() {
  const t = useText();
  const navigate = useNavigate();
  useTitle(t('Not found', '页面不存在'));
  return (
    <EmptyState
      icon={<CompassOutlined />} title={t('There is no such page', '页面不存在')}
      description={t('The link is wrong, what it led to was deleted, or you are not a member of its project.', '链接有误、内容已被删除，或者你不是该项目的成员。')}
      actions={<Button type="primary" onClick={() => void navigate('/projects')}>{t('Go to your projects', '查看我的项目')}</Button>}
    />
  );
}

/** Stands in for a page that threw, or whose code is gone because the server was upgraded. */
export function Crashed() {
  const t = useText();
  const { message } = problemOf(useRouteError());
  return (
    <EmptyState
      icon={<WarningOutlined />} title={t('This page could not be shown', '无法显示此页面')} description={<code>{t(message)}</code>}
      actions={<Button type="primary" onClick={() => location.reload()}>{t('Reload', '重新加载')}</Button>}
    />
  );
}
