import type { Words } from '../../ui';

type Table = Record<string, [en: string, zh: string] | undefined>;

const things: Table = {
  project: ['the project', '项目'], environment: ['an environment', '环境'], secret: ['a secret', '机密'], data: ['test data', '测试数据'],
  member: ['a member', '成员'], user: ['a user', '用户'], token: ['a token', '令牌'], run: ['a run', '运行'], case: ['a case', '用例'],
  document: ['a document', '文档'], requirement: ['a requirement', '需求'], file: ['a file', '文件'],
  contract: ['a contract', '接口契约'],
};

const verbs: Table = {
  add: ['Added', '添加'], update: ['Changed', '修改'], save: ['Saved', '保存'], set: ['Set', '设置'],
  delete: ['Deleted', '删除'], remove: ['Removed', '移除'], revoke: ['Revoked', '吊销'], keep: ['Kept', '保留'], forget: ['Forgot', '清除'],
  start: ['Started', '发起'], stop: ['Stopped', '停止'], import: ['Imported', '导入'], approve: ['Approved', '批准'],
  archive: ['Archived', '归档'], restore: ['Restored', '恢复'], answer: ['Answered', '答复'],
};

const phrases: Table = {
  'session.begin': ['Signed in', '登录'], 'session.end': ['Signed out', '退出登录'], 'server.setup': ['Set up the server', '初始化服务器'],
  'user.password': ['Changed a password', '修改密码'], 'environment.origins': ['Changed where runs may go', '修改环境的访问范围'],
  'run.review': ['Gave a verdict', '给出人工判定'], 'case.generate': ['Generated cases', '生成用例'],
  'requirement.correct': ['Corrected a requirement', '更正需求'],
};

/** An audit entry's action in words. One that has none here shows as the server names it. */
export function actionText(action: string): Words {
  const [thingName = '', verbName = ''] = action.split('.');
  const [thing, verb] = [things[thingName], verbs[verbName]];
  const [en, zh] = phrases[action] ?? (thing && verb ? [`${verb[0]} ${thing[0]}`, verb[1] + thing[1]] : [action, action]);
  return { en, zh };
}
