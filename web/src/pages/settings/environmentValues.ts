import type { Environment, EnvironmentSettings } from '../../api/schema.gen';

export interface Pair {
  name: string;
  value: string;
}

/** An environment as its form holds it. */
export interface Values extends Omit<EnvironmentSettings, 'allow_origins' | 'headers' | 'vars'> {
  allow_origins: string;
  headers: Pair[];
  vars: Pair[];
}

const pairsOf = (map?: Record<string, string>) => Object.entries(map ?? {}).map(([name, value]) => ({ name, value }));
const mapOf = (pairs: Pair[]) => Object.fromEntries(pairs.map(({ name, value }) => [name.trim(), value]));

export function valuesOf(environment: Environment): Values {
  const settings: EnvironmentSettings & Partial<Environment> = { ...environment };
  delete settings.id;
  delete settings.version;
  return { ...settings, allow_origins: (settings.allow_origins ?? []).join('\n'), headers: pairsOf(settings.headers), vars: pairsOf(settings.vars) };
}

export function settingsOf(values: Values): EnvironmentSettings {
  return {
    ...values, allow_origins: values.allow_origins.split(/[\s,，]+/).filter(Boolean), headers: mapOf(values.headers), vars: mapOf(values.vars),
  };
}

/** Whether saving would drop one of two pairs. A header's name has no letter case. */
export function isRepeated(pairs: Pair[], name: string, field: 'headers' | 'vars') {
  const key = (text: string) => (field === 'headers' ? text.trim().toLowerCase() : text.trim());
  return name !== '' && pairs.filter((pair) => key(pair.name) === key(name)).length > 1;
}
