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

ALTER TABLE environments ADD COLUMN second_look TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN build TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN build_id BIGINT;
CREATE INDEX runs_by_build ON runs (build_id, status);
ALTER TABLE runs ADD COLUMN proof TEXT;
CREATE INDEX proof_jobs ON runs (project_id, id) WHERE proof IS NOT NULL;
DROP INDEX runs_by_project;
CREATE INDEX runs_by_project ON runs (project_id, id, proof);
ALTER TABLE run_inputs ADD COLUMN footings TEXT;
ALTER TABLE last_results ADD COLUMN footing BIGINT NOT NULL DEFAULT 0;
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
  footing     BIGINT NOT NULL DEFAULT 0,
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

-- The files that cases ran with. A row is stale while the project has other content at its path.
CREATE TABLE footing_files (
  footing    BIGINT NOT NULL,
  path       TEXT NOT NULL,
  project_id BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  hash       TEXT NOT NULL,
  stale      BOOLEAN NOT NULL,
  PRIMARY KEY (footing, path)
);
CREATE INDEX footing_files_by_path ON footing_files (project_id, path);
CREATE INDEX stale_footings ON footing_files (footing) WHERE stale;

CREATE TABLE flow_stamps (
  project_id BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  path       TEXT NOT NULL,
  hash       TEXT NOT NULL,
  PRIMARY KEY (project_id, path)
);

-- What each code stood for before its document last changed or was deleted.
CREATE TABLE former_criteria (
  project_id BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  code       TEXT NOT NULL,
  title      TEXT NOT NULL,
  text       TEXT NOT NULL,
  changed_at $TIME,
  PRIMARY KEY (project_id, code)
);
CREATE INDEX changed_criteria ON criteria (project_id) WHERE changed_at IS NOT NULL;

-- Each version's newest proof.
CREATE TABLE proofs (
  project_id  BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  case_id     BIGINT NOT NULL REFERENCES cases ON DELETE CASCADE,
  version     BIGINT NOT NULL,
  footing     BIGINT NOT NULL,
  verdict     TEXT NOT NULL,
  job_id      BIGINT NOT NULL,
  environment TEXT NOT NULL,
  proved_by   TEXT NOT NULL,
  proved_at   $TIME NOT NULL,
  proof       TEXT NOT NULL,
  places      TEXT NOT NULL,
  setback     TEXT,
  PRIMARY KEY (case_id, version)
);
CREATE INDEX proofs_by_project ON proofs (project_id, case_id, version, verdict, footing);

CREATE TABLE waivers (
  case_id     BIGINT NOT NULL REFERENCES cases ON DELETE CASCADE,
  fingerprint TEXT NOT NULL,
  fault_id    TEXT NOT NULL,
  waiver      TEXT NOT NULL,
  PRIMARY KEY (case_id, fingerprint, fault_id)
);

CREATE TABLE last_proof_jobs (
  case_id BIGINT PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
  job_id  BIGINT NOT NULL
);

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
