import { createContext, use } from 'react';
import { api, queryClient, sessionLost } from '../api/client';
import type { User } from '../api/schema.gen';

export const sessionQuery = api.queryOptions('get', '/session');

export const UserContext = createContext<User | null>(null);

export function useUser() {
  const user = use(UserContext);
  if (!user) throw new Error('this page needs a session');
  return user;
}

/** Lets a user in. Someone else never inherits the page that the last user left. */
export function enter(user: User) {
  const last = queryClient.getQueryData<User>(sessionQuery.queryKey);
  if (last && last.id !== user.id) return location.assign('/');
  queryClient.setQueryData(sessionQuery.queryKey, user);
  sessionLost.set(false);
}
