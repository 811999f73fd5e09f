import type { Problem } from './schema.gen';

export function isProblem(error: unknown): error is Problem {
  return typeof error === 'object' && error !== null && 'code' in error && 'message' in error && typeof error.message === 'object';
}

/** No answer came, or a proxy answered in the server's place. */
export const unreachable: Problem = {
  status: 503,
  code: 'unreachable',
  message: { en: 'the server cannot be reached', zh: '无法连接服务器' },
  hint: { en: 'Check your network, and that Sentinel is running.', zh: '请检查网络，并确认 Sentinel 正在运行。' },
};

/** The server's own words speak of tokens, and would still stand there after the user has signed in again. */
export const signedOut: Problem = {
  status: 401,
  code: 'signed-out',
  message: { en: 'that was not done, since your session had ended; try it again', zh: '登录已过期，该操作未执行，请重试' },
};

/** Whatever was thrown, in the shape of the server's errors. */
export function problemOf(error: unknown): Problem {
  if (isProblem(error)) return error;
  const text = error instanceof Error ? error.message : String(error);
  return { status: 0, code: 'console', message: { en: text, zh: text } };
}

/** What an answer that is neither a success nor the API's own error stands for. */
export function problemOfStatus(status: number): Problem {
  if (status >= 502 && status <= 504) return unreachable;
  return { status, code: 'unexpected', message: { en: `the server answered with status ${status}`, zh: `服务器返回了状态码 ${status}` } };
}
