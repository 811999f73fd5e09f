import { useQuery } from '@tanstack/react-query';
import { Outlet } from 'react-router';
import { sessionLost } from '../api/client';
import { Entry } from '../pages/entry/Entry';
import { SignIn, SignInAgain } from '../pages/entry/SignIn';
import { ErrorAlert, useText } from '../ui';
import { sessionQuery, UserContext } from './session';

/** Asks for a session at whatever address was opened. When one is lost, the page stays beneath the form, edits and all. */
export function Gate() {
  const t = useText();
  const session = useQuery(sessionQuery);
  const lost = sessionLost.useValue();
  if (session.data) return <UserContext value={session.data}><Outlet />{lost && <SignInAgain name={session.data.name} />}</UserContext>;
  if (lost) return <SignIn />;
  if (!session.error) return null;
  return <Entry title={t('Sentinel is not answering', 'Sentinel 没有响应')}><ErrorAlert error={session.error} retry={session.refetch} /></Entry>;
}
