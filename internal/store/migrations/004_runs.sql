CREATE TABLE runs (
  id                 $ID,
  project_id         BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  key                TEXT NOT NULL UNIQUE,
  idempotency_key    TEXT,
  title              TEXT NOT NULL,
  started_by         TEXT NOT NULL,
  environment_id     BIGINT,
  environment        TEXT NOT NULL,
  web_url            TEXT NOT NULL,
  api_url            TEXT NOT NULL,
  feeds_gate         BOOLEAN NOT NULL,
  protected          BOOLEAN NOT NULL,
  seed               TEXT NOT NULL,
  data_row           BIGINT NOT NULL,
  status             TEXT NOT NULL,
  failure            TEXT,
  count_total        BIGINT NOT NULL,
  count_passed       BIGINT NOT NULL,
  count_recovered    BIGINT NOT NULL,
  count_failed       BIGINT NOT NULL,
  count_blocked      BIGINT NOT NULL,
  count_cancelled    BIGINT NOT NULL,
  count_interrupted  BIGINT NOT NULL,
  count_skipped      BIGINT NOT NULL,
  created_at         $TIME NOT NULL,
  started_at         $TIME,
  finished_at        $TIME,
  queued_ms          BIGINT NOT NULL,
  review_ms          BIGINT NOT NULL,
  duration_ms        BIGINT NOT NULL,
  browser_open       BOOLEAN NOT NULL,
  stops              BIGINT NOT NULL,
  stopped_by         TEXT NOT NULL,
  last_hash          TEXT NOT NULL,
  revision           BIGINT NOT NULL,
  UNIQUE (project_id, idempotency_key)
);
CREATE INDEX runs_by_project ON runs (project_id, id);
CREATE INDEX runs_by_status ON runs (status, id);

CREATE TABLE run_inputs (
  run_id BIGINT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  bundle TEXT NOT NULL,
  sealed $BYTES
);

CREATE TABLE instances (
  run_id       BIGINT NOT NULL REFERENCES runs ON DELETE CASCADE,
  number       BIGINT NOT NULL,
  case_id      BIGINT,
  case_version BIGINT NOT NULL,
  name         TEXT NOT NULL,
  file         TEXT NOT NULL,
  line         BIGINT NOT NULL,
  data_row     BIGINT NOT NULL,
  priority     TEXT NOT NULL,
  tags         TEXT NOT NULL,
  covers       TEXT NOT NULL,
  skip         TEXT NOT NULL,
  status       TEXT NOT NULL,
  failure      TEXT,
  attempt      BIGINT NOT NULL,
  started_at   $TIME,
  duration_ms  BIGINT NOT NULL,
  cleanup      TEXT NOT NULL,
  steps_total  BIGINT NOT NULL,
  steps_done   BIGINT NOT NULL,
  unreviewed   BIGINT NOT NULL,
  question     TEXT,
  review       TEXT,
  evidence     TEXT NOT NULL,
  revision     BIGINT NOT NULL,
  PRIMARY KEY (run_id, number)
);
CREATE INDEX instances_by_revision ON instances (run_id, revision);
CREATE INDEX instances_by_case ON instances (case_id, run_id, number);
CREATE INDEX instances_by_status ON instances (run_id, status, number);
CREATE INDEX instances_unreviewed ON instances (run_id, number) WHERE unreviewed > 0;

CREATE TABLE steps (
  run_id      BIGINT NOT NULL REFERENCES runs ON DELETE CASCADE,
  instance    BIGINT NOT NULL,
  attempt     BIGINT NOT NULL,
  position    BIGINT NOT NULL,
  number      BIGINT NOT NULL,
  type        TEXT NOT NULL,
  text        TEXT NOT NULL,
  written     TEXT NOT NULL,
  phase       TEXT NOT NULL,
  depth       BIGINT NOT NULL,
  file        TEXT NOT NULL,
  line        BIGINT NOT NULL,
  status      TEXT NOT NULL,
  reviewable  BOOLEAN NOT NULL,
  reviewed_by TEXT NOT NULL,
  duration_ms BIGINT NOT NULL,
  page        TEXT NOT NULL,
  comparison  TEXT,
  failure     TEXT,
  notes       TEXT NOT NULL,
  evidence    TEXT NOT NULL,
  PRIMARY KEY (run_id, instance, attempt, position)
);

-- Each case's newest finished run, with the worst status among its rows. A case may be deleted while it runs, so it is no foreign key.
CREATE TABLE last_results (
  case_id      BIGINT PRIMARY KEY,
  case_version BIGINT NOT NULL,
  run_id       BIGINT NOT NULL REFERENCES runs ON DELETE CASCADE,
  instance     BIGINT NOT NULL,
  status       TEXT NOT NULL,
  at           $TIME NOT NULL
);
CREATE INDEX last_results_by_run ON last_results (run_id);

-- No foreign keys: what is left on the machine outlasts its run's project.
CREATE TABLE quarantines (
  run_key    TEXT PRIMARY KEY,
  run_id     BIGINT NOT NULL,
  project_id BIGINT NOT NULL,
  reason     TEXT NOT NULL,
  since      $TIME NOT NULL,
  checked_at $TIME NOT NULL
);
