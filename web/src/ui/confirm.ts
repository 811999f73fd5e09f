import { App } from 'antd';
import { useEffect, type ReactNode } from 'react';
import { useBlocker } from 'react-router';
import { useText } from './text';

/** Asks before something that cannot be undone. The dialog stays until `action` has ended. */
export function useConfirm() {
  const { modal } = App.useApp();
  return (question: { title: string; content?: ReactNode; verb: string; action: () => unknown }) =>
    void modal.confirm({
      title: question.title, content: question.content, okText: question.verb, okButtonProps: { danger: true },
      focusable: { autoFocusButton: 'cancel' },
      onOk: () => Promise.resolve(question.action()).catch(() => undefined), // the query client shows a failed mutation
    });
}

/** Asks before the user leaves a page with unsaved edits. One for each page. */
export function useUnsavedGuard(dirty: boolean) {
  const t = useText();
  const { modal } = App.useApp();
  const blocker = useBlocker(({ currentLocation, nextLocation }) => dirty && currentLocation.pathname !== nextLocation.pathname);
  useEffect(() => {
    if (blocker.state !== 'blocked') return;
    const dialog = modal.confirm({
      title: t('Leave without saving?', '不保存就离开？'), content: t('Your changes will be lost.', '你的修改将会丢失。'),
      okText: t('Discard changes', '放弃修改'), cancelText: t('Keep editing', '继续编辑'), okButtonProps: { danger: true },
      focusable: { autoFocusButton: 'cancel' }, onOk: () => blocker.proceed(), onCancel: () => blocker.reset(),
    });
    return () => dialog.destroy();
  }, [blocker, modal, t]);
  useEffect(() => {
    if (!dirty) return;
    const hold = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener('beforeunload', hold);
    return () => removeEventListener('beforeunload', hold);
  }, [dirty]);
}
