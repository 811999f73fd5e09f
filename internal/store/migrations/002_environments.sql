CREATE TABLE environments (
  id            $ID,
  project_id    BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  name          TEXT NOT NULL,
  web_url       TEXT NOT NULL,
  api_url       TEXT NOT NULL,
  allow_origins TEXT NOT NULL,
  proxy         TEXT NOT NULL,
  protected     BOOLEAN NOT NULL,
  headers       TEXT NOT NULL,
  vars          TEXT NOT NULL,
  viewport      TEXT NOT NULL,
  locale        TEXT NOT NULL,
  timezone      TEXT NOT NULL,
  timeout       TEXT NOT NULL,
  version       BIGINT NOT NULL,
  UNIQUE (project_id, name)
);

CREATE TABLE secrets (
  environment_id BIGINT NOT NULL REFERENCES environments ON DELETE CASCADE,
  name           TEXT NOT NULL,
  sealed         $BYTES NOT NULL,
  updated_at     $TIME NOT NULL,
  updated_by     TEXT NOT NULL,
  PRIMARY KEY (environment_id, name)
);

CREATE TABLE test_values (
  environment_id BIGINT NOT NULL REFERENCES environments ON DELETE CASCADE,
  name           TEXT NOT NULL,
  learned_from   TEXT NOT NULL,
  value          TEXT NOT NULL,
  updated_at     $TIME NOT NULL,
  expires_at     $TIME,
  PRIMARY KEY (environment_id, name, learned_from)
);
