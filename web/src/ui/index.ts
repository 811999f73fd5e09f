import './lists.css';

export { useDark } from '../frame/preferences';
export { useConfirm, useUnsavedGuard } from './confirm';
export { PagedTable, useFilters, usePaging } from './PagedTable';
export { PageHeader, useTitle } from './PageHeader';
export { RoleButton, roles, roleText, useDenied, useProject, type Role } from './project';
export { Section } from './Section';
export { EmptyState, ErrorAlert, Loading } from './states';
export { LookTag, statusColor, StatusTag, statusText, type Look } from './StatusTag';
export { capitalized, plural, useLanguage, useText, type Translate, type Words } from './text';
export { Duration, formatDuration, Time, useNow } from './time';
