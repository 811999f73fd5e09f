-- Runs with no label share a build until a labelled run comes between them.
CREATE TABLE builds (
  id             $ID,
  environment_id BIGINT NOT NULL REFERENCES environments ON DELETE CASCADE,
  label          TEXT NOT NULL,
  last_run_at    $TIME NOT NULL,
  override       TEXT
);
CREATE INDEX builds_by_time ON builds (environment_id, last_run_at);
CREATE UNIQUE INDEX builds_by_label ON builds (environment_id, label) WHERE label <> '';

ALTER TABLE runs ADD COLUMN build TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN build_id BIGINT;
CREATE INDEX runs_by_build ON runs (build_id, status);
ALTER TABLE instances ADD COLUMN diagnosis TEXT;
ALTER TABLE requirements ADD COLUMN reopened BOOLEAN NOT NULL DEFAULT FALSE;

-- The result that stands for each version of a case in a build. A case that was only sent along with a run has no ID, and is known by sent_key.
CREATE TABLE build_results (
  build_id    BIGINT NOT NULL REFERENCES builds ON DELETE CASCADE,
  case_id     BIGINT NOT NULL,
  sent_key    TEXT NOT NULL,
  version     BIGINT NOT NULL,
  status      TEXT NOT NULL,
  run_id      BIGINT NOT NULL,
  instance    BIGINT NOT NULL,
  cause       TEXT NOT NULL,
  cause_group TEXT NOT NULL,
  sent        TEXT,
  PRIMARY KEY (build_id, case_id, sent_key, version)
) $CLUSTERED;

-- Each case's last outcomes in an environment, and what follows from them.
CREATE TABLE histories (
  environment_id BIGINT NOT NULL REFERENCES environments ON DELETE CASCADE,
  case_id        BIGINT NOT NULL,
  sent_key       TEXT NOT NULL,
  flaky          BOOLEAN NOT NULL,
  stability      TEXT NOT NULL,
  calls          TEXT NOT NULL,
  outcomes       TEXT NOT NULL,
  PRIMARY KEY (environment_id, case_id, sent_key)
);
CREATE INDEX flaky_histories ON histories (environment_id, flaky, case_id, sent_key);

-- Each version's newest proof.
CREATE TABLE proofs (
  project_id BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  case_id    BIGINT NOT NULL REFERENCES cases ON DELETE CASCADE,
  version    BIGINT NOT NULL,
  verdict    TEXT NOT NULL,
  lapsed     BOOLEAN NOT NULL,
  proof      TEXT NOT NULL,
  PRIMARY KEY (case_id, version)
);
CREATE INDEX proofs_by_project ON proofs (project_id, lapsed, case_id, version, verdict);

CREATE TABLE defects (
  id          $ID,
  project_id  BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  title       TEXT NOT NULL,
  status      TEXT NOT NULL,
  url         TEXT NOT NULL,
  cause_group TEXT NOT NULL,
  run_id      BIGINT NOT NULL,
  instance    BIGINT NOT NULL,
  cases       TEXT NOT NULL,
  criteria    TEXT NOT NULL,
  note        TEXT NOT NULL,
  version     BIGINT NOT NULL,
  updated_at  $TIME NOT NULL,
  updated_by  TEXT NOT NULL
);
CREATE INDEX defects_by_project ON defects (project_id, status, id);
