PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO goose_db_version VALUES(1,0,1,'2027-01-04 15:19:36');
INSERT INTO goose_db_version VALUES(2,1,1,'2027-01-04 15:19:36');
INSERT INTO goose_db_version VALUES(3,2,1,'2027-01-04 15:19:36');
INSERT INTO goose_db_version VALUES(4,3,1,'2027-01-04 15:19:36');
INSERT INTO goose_db_version VALUES(5,4,1,'2027-01-04 15:19:36');
INSERT INTO goose_db_version VALUES(6,5,1,'2027-01-04 15:19:36');
CREATE TABLE key_checks (
  id     BIGINT PRIMARY KEY,
  sealed BLOB NOT NULL
);
INSERT INTO key_checks VALUES(1,X'01c9701bc18d692e4ed64710d3ca62b294f338d5091dd0a8de73a03d11');
CREATE TABLE users (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  name          TEXT NOT NULL,
  password_hash TEXT NOT NULL,
  administrator BOOLEAN NOT NULL,
  disabled      BOOLEAN NOT NULL,
  created_at    TIMESTAMP NOT NULL
);
INSERT INTO users VALUES(1,'admin','',1,0,'2027-01-04 15:19:36.635034+00:00');
CREATE TABLE projects (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  name        TEXT NOT NULL UNIQUE,
  description TEXT NOT NULL,
  created_at  TIMESTAMP NOT NULL
);
INSERT INTO projects VALUES(1,'商店','','2027-01-04 15:19:36.661993+00:00');
CREATE TABLE members (
  project_id BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  user_id    BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
  role       TEXT NOT NULL,
  PRIMARY KEY (project_id, user_id)
);
CREATE TABLE tokens (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  user_id    BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
  kind       TEXT NOT NULL,
  name       TEXT NOT NULL,
  hash       TEXT NOT NULL UNIQUE,
  project_id BIGINT REFERENCES projects ON DELETE CASCADE,
  role       TEXT NOT NULL,
  created_at TIMESTAMP NOT NULL,
  expires_at TIMESTAMP
);
INSERT INTO tokens VALUES(1,1,'start','SENTINEL_ADMIN_TOKEN','f0258ba2e3140311a82a46af4f799e569bf3d016d93b621601972a171739b8ec',NULL,'','2027-01-04 15:19:36.635108+00:00',NULL);
CREATE TABLE audit_entries (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id BIGINT,
  at         TIMESTAMP NOT NULL,
  actor      TEXT NOT NULL,
  action     TEXT NOT NULL,
  subject    TEXT NOT NULL
);
INSERT INTO audit_entries VALUES(1,NULL,'2027-01-04 15:19:36.635187+00:00','admin','token.add','SENTINEL_ADMIN_TOKEN');
INSERT INTO audit_entries VALUES(2,1,'2027-01-04 15:19:36.66224+00:00','admin','project.add','商店');
INSERT INTO audit_entries VALUES(3,1,'2027-01-04 15:19:36.664411+00:00','admin','environment.add','test');
INSERT INTO audit_entries VALUES(4,1,'2027-01-04 15:19:36.665811+00:00','admin','secret.set','test / KEY');
INSERT INTO audit_entries VALUES(5,1,'2027-01-04 15:19:36.668336+00:00','admin','document.import','prd.md');
INSERT INTO audit_entries VALUES(6,1,'2027-01-04 15:19:36.669974+00:00','admin','requirement.approve','AUTH-1');
INSERT INTO audit_entries VALUES(7,1,'2027-01-04 15:19:36.671919+00:00','admin','file.save','cases/rows.csv (v1)');
INSERT INTO audit_entries VALUES(8,1,'2027-01-04 15:19:36.674271+00:00','admin','case.save','Let in (v1)');
INSERT INTO audit_entries VALUES(9,1,'2027-01-04 15:19:36.676033+00:00','admin','case.approve','Let in (v1)');
INSERT INTO audit_entries VALUES(10,1,'2027-01-04 15:19:36.67789+00:00','admin','case.save','Let in (v2)');
INSERT INTO audit_entries VALUES(11,1,'2027-01-04 15:19:36.680086+00:00','admin','run.start','#1 cases/Let-in.case.yaml');
CREATE TABLE environments (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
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
INSERT INTO environments VALUES(1,1,'test','http://127.0.0.1:43699','','[]','',0,'{}','{}','','','','',1);
CREATE TABLE secrets (
  environment_id BIGINT NOT NULL REFERENCES environments ON DELETE CASCADE,
  name           TEXT NOT NULL,
  sealed         BLOB NOT NULL,
  updated_at     TIMESTAMP NOT NULL,
  updated_by     TEXT NOT NULL,
  PRIMARY KEY (environment_id, name)
);
INSERT INTO secrets VALUES(1,'KEY',X'016a2a221d22e646c10c6daf676b60cb49fc400ba6c92c2c08b776ad512fb2c031da425f0731df0093f1bfa71ab81779','2027-01-04 15:19:36.665699+00:00','admin');
CREATE TABLE test_values (
  environment_id BIGINT NOT NULL REFERENCES environments ON DELETE CASCADE,
  name           TEXT NOT NULL,
  learned_from   TEXT NOT NULL,
  value          TEXT NOT NULL,
  updated_at     TIMESTAMP NOT NULL,
  expires_at     TIMESTAMP,
  PRIMARY KEY (environment_id, name, learned_from)
);
CREATE TABLE blobs (
  hash    TEXT PRIMARY KEY,
  content BLOB NOT NULL
);
INSERT INTO blobs VALUES('001c57d040e30112fcccc4f67bb5e982d2ba7cc5f8f027194e75a393fcaa9dca',X'232320415554482d31205369676e20696e0a2d2041207369676e65642d696e2063616c6c6572206973206c657420696e0a');
INSERT INTO blobs VALUES('4ec129b4e8108904d53515ad259452c5ee21067c8a6308a9d7e17e345263d22a',X'7b22726571756972656d656e7473223a5b7b226964223a22415554482d31222c227469746c65223a225369676e20696e222c227072696f72697479223a225032222c22706c616365223a7b226c696e65223a317d2c226372697465726961223a5b7b226964223a22415554482d312e31222c226d6164655f75705f6964223a747275652c2274657874223a2241207369676e65642d696e2063616c6c6572206973206c657420696e222c227072696f72697479223a225032222c22706c616365223a7b226c696e65223a327d2c227365637572697479223a66616c73652c2273656375726974795f6465746563746564223a66616c73652c226175746f6d61746564223a66616c73652c2263617365223a22222c2266696c65223a22227d5d7d5d7d');
INSERT INTO blobs VALUES('5ac784bde489d35d7bb172c5636357bd14d062ce4cea4e710b8ff04a63d06182',X'636f64650a3030370a');
CREATE TABLE documents (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id   BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  name         TEXT NOT NULL,
  encoding     TEXT NOT NULL,
  hash         TEXT NOT NULL,
  listing_hash TEXT NOT NULL,
  requirements BIGINT NOT NULL,
  criteria     BIGINT NOT NULL,
  version      BIGINT NOT NULL,
  updated_at   TIMESTAMP NOT NULL,
  updated_by   TEXT NOT NULL,
  warnings     TEXT NOT NULL,
  UNIQUE (project_id, name)
);
INSERT INTO documents VALUES(1,1,'prd.md','','001c57d040e30112fcccc4f67bb5e982d2ba7cc5f8f027194e75a393fcaa9dca','4ec129b4e8108904d53515ad259452c5ee21067c8a6308a9d7e17e345263d22a',1,1,1,'2027-01-04 15:19:36.667906+00:00','admin','[]');
CREATE TABLE requirements (
  id                 INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id         BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  document_id        BIGINT NOT NULL REFERENCES documents ON DELETE CASCADE,
  position           BIGINT NOT NULL,
  code               TEXT NOT NULL,
  title              TEXT NOT NULL,
  module             TEXT NOT NULL,
  priority           TEXT NOT NULL,
  priority_corrected BOOLEAN NOT NULL,
  status             TEXT NOT NULL,
  approved_by        TEXT NOT NULL,
  approved_at        TIMESTAMP,
  version            BIGINT NOT NULL,
  story              TEXT NOT NULL,
  place              TEXT NOT NULL,
  search             TEXT NOT NULL,
  UNIQUE (project_id, code)
);
INSERT INTO requirements VALUES(1,1,1,0,'AUTH-1','Sign in','','P2',0,'approved','admin','2027-01-04 15:19:36.669931+00:00',1,'','{"en":"line 1","zh":"第 1 行"}',replace('auth-1\nsign in\n\n\nauth-1.1\n\na signed-in caller is let in','\n',char(10)));
CREATE TABLE criteria (
  id                 INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id         BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  requirement_id     BIGINT NOT NULL REFERENCES requirements ON DELETE CASCADE,
  position           BIGINT NOT NULL,
  code               TEXT NOT NULL,
  priority           TEXT NOT NULL,
  priority_corrected BOOLEAN NOT NULL,
  security           BOOLEAN NOT NULL,
  security_corrected BOOLEAN NOT NULL,
  changed_at         TIMESTAMP,
  title              TEXT NOT NULL,
  text               TEXT NOT NULL,
  parts              TEXT NOT NULL,
  place              TEXT NOT NULL,
  UNIQUE (project_id, code)
);
INSERT INTO criteria VALUES(1,1,1,0,'AUTH-1.1','P2',0,0,0,NULL,'','A signed-in caller is let in','null','{"en":"line 2","zh":"第 2 行"}');
CREATE TABLE cases (
  id               INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id       BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  status           TEXT NOT NULL,
  version          BIGINT NOT NULL,
  approved_version BIGINT NOT NULL,
  position         BIGINT NOT NULL,
  path             TEXT NOT NULL,
  name             TEXT NOT NULL,
  priority         TEXT NOT NULL,
  kind             TEXT NOT NULL,
  generated        BOOLEAN NOT NULL,
  scenario         TEXT NOT NULL,
  skip             TEXT NOT NULL,
  tags             TEXT NOT NULL,
  covers           TEXT NOT NULL,
  hash             TEXT NOT NULL,
  updated_at       TIMESTAMP NOT NULL,
  updated_by       TEXT NOT NULL,
  origin           TEXT,
  origin_hash      TEXT NOT NULL,
  origin_version   BIGINT NOT NULL,
  UNIQUE (project_id, origin)
);
INSERT INTO cases VALUES(1,1,'draft',2,1,2147483647,'cases/Let-in.case.yaml','Let in','P2','api',0,'','','[]','["AUTH-1.1"]','e35f3528fa60aa2e412d883ff33f439ecb333957cf8e32c2b96e385fe645c0f4','2027-01-04 15:19:36.67777+00:00','admin',NULL,'',0);
CREATE TABLE case_versions (
  case_id     BIGINT NOT NULL REFERENCES cases ON DELETE CASCADE,
  version     BIGINT NOT NULL,
  path        TEXT NOT NULL,
  name        TEXT NOT NULL,
  priority    TEXT NOT NULL,
  kind        TEXT NOT NULL,
  generated   BOOLEAN NOT NULL,
  scenario    TEXT NOT NULL,
  skip        TEXT NOT NULL,
  tags        TEXT NOT NULL,
  covers      TEXT NOT NULL,
  hash        TEXT NOT NULL,
  created_at  TIMESTAMP NOT NULL,
  created_by  TEXT NOT NULL,
  approved_at TIMESTAMP,
  approved_by TEXT NOT NULL,
  text        TEXT NOT NULL,
  PRIMARY KEY (case_id, version)
);
INSERT INTO case_versions VALUES(1,1,'cases/Let-in.case.yaml','Let in','P2','api',0,'','','[]','["AUTH-1.1"]','f4ffb2866d5919e0112ee40c520b135c1e24bb796c550c45c08c1213e8142e89','2027-01-04 15:19:36.673837+00:00','admin','2027-01-04 15:19:36.67601+00:00','admin',replace('name: Let in\ncovers: [AUTH-1.1]\ndata: rows.csv\nsteps:\n  - API_REQUEST: {url: "/healthz?code={{code}}", headers: {X-Api-Key: "{{secret:KEY}}"}}\n  - ASSERT_STATUS: 200\n','\n',char(10)));
INSERT INTO case_versions VALUES(1,2,'cases/Let-in.case.yaml','Let in','P2','api',0,'','','[]','["AUTH-1.1"]','e35f3528fa60aa2e412d883ff33f439ecb333957cf8e32c2b96e385fe645c0f4','2027-01-04 15:19:36.67777+00:00','admin',NULL,'',replace('name: Let in\ncovers: [AUTH-1.1]\ndata: rows.csv\nsteps:\n  - API_REQUEST: {url: "/healthz?code={{code}}", headers: {X-Api-Key: "{{secret:KEY}}"}}\n  - ASSERT_STATUS: 204\n','\n',char(10)));
CREATE TABLE case_labels (
  project_id BIGINT NOT NULL,
  kind       TEXT NOT NULL,
  value      TEXT NOT NULL,
  case_id    BIGINT NOT NULL REFERENCES cases ON DELETE CASCADE,
  version    BIGINT NOT NULL,
  PRIMARY KEY (project_id, kind, value, case_id, version)
);
INSERT INTO case_labels VALUES(1,'covers','AUTH-1.1',1,1);
INSERT INTO case_labels VALUES(1,'covers','AUTH-1.1',1,2);
CREATE TABLE files (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id  BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  path        TEXT NOT NULL,
  kind        TEXT NOT NULL,
  hash        TEXT NOT NULL,
  size        BIGINT NOT NULL,
  origin_hash TEXT NOT NULL,
  version     BIGINT NOT NULL,
  updated_at  TIMESTAMP NOT NULL,
  updated_by  TEXT NOT NULL,
  UNIQUE (project_id, path)
);
INSERT INTO files VALUES(1,1,'cases/rows.csv','data','5ac784bde489d35d7bb172c5636357bd14d062ce4cea4e710b8ff04a63d06182',9,'',1,'2027-01-04 15:19:36.671746+00:00','admin');
CREATE TABLE contracts (
  id              INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id      BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  folder          TEXT NOT NULL,
  name            TEXT NOT NULL,
  title           TEXT NOT NULL,
  api_version     TEXT NOT NULL,
  base_path       TEXT NOT NULL,
  language        TEXT NOT NULL,
  variants        BIGINT,
  drafted         BOOLEAN NOT NULL,
  operations      BIGINT NOT NULL,
  cases           BIGINT NOT NULL,
  hash            TEXT NOT NULL,
  operations_hash TEXT NOT NULL,
  version         BIGINT NOT NULL,
  updated_at      TIMESTAMP NOT NULL,
  updated_by      TEXT NOT NULL,
  warnings        TEXT NOT NULL,
  UNIQUE (project_id, folder)
);
CREATE TABLE runs (
  id                 INTEGER PRIMARY KEY AUTOINCREMENT,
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
  created_at         TIMESTAMP NOT NULL,
  started_at         TIMESTAMP,
  finished_at        TIMESTAMP,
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
INSERT INTO runs VALUES(1,1,'20270104-151936-q64sxl',NULL,'cases/Let-in.case.yaml','admin',1,'test','http://127.0.0.1:43699','http://127.0.0.1:43699',1,0,'128569077',0,'PASSED',NULL,1,1,0,0,0,0,0,0,'2027-01-04 15:19:36.679326+00:00','2027-01-04 15:19:36.683121+00:00','2027-01-04 15:19:36.68974+00:00',3,0,1,0,0,'','7466a70de247aec0c22890741fd0e0df1171d47faa3b5c4c10f54eb36e241cdf',5);
CREATE TABLE run_inputs (
  run_id BIGINT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  bundle TEXT NOT NULL,
  sealed BLOB
);
INSERT INTO run_inputs VALUES(1,'{"files":[{"path":"cases/rows.csv","hash":"5ac784bde489d35d7bb172c5636357bd14d062ce4cea4e710b8ff04a63d06182"}],"cases":[{"id":1,"version":1,"path":"cases/Let-in.case.yaml","approved":true}],"paths":["cases/Let-in.case.yaml"]}',NULL);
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
  started_at   TIMESTAMP,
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
INSERT INTO instances VALUES(1,1,1,1,'Let in','cases/Let-in.case.yaml',1,1,'P2','[]','["AUTH-1.1"]','','PASSED',NULL,1,'2027-01-04 15:19:36.68564+00:00',0,'NONE',2,2,0,NULL,NULL,'[]',4);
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
INSERT INTO steps VALUES(1,1,1,1,1,'API_REQUEST','{"en":"Send /healthz?code={{code}}","zh":"发送 /healthz?code={{code}}"}','API_REQUEST: {url: "/healthz?code={{code}}", headers: {X-Api-Key: "{{secret:KEY}}"}}','steps',0,'cases/Let-in.case.yaml',5,'PASSED',0,'',0,'',NULL,NULL,'[]','[{"kind":"exchange","path":"evidence/exchange.jsonl","line":1,"size":648,"sha256":"d3c2ffef48af47c7e9690d72fafe81ff14b718404d96b90fe04518a5992078dc"}]');
INSERT INTO steps VALUES(1,1,1,2,2,'ASSERT_STATUS','{"en":"Check that the status is 200","zh":"检查状态码等于 200"}','ASSERT_STATUS: 200','steps',0,'cases/Let-in.case.yaml',6,'PASSED',0,'',0,'','{"expected":{"en":"is 200","zh":"等于 200"},"observed":{"en":"200","zh":"200"}}',NULL,'[]','[]');
CREATE TABLE last_results (
  case_id      BIGINT PRIMARY KEY,
  case_version BIGINT NOT NULL,
  run_id       BIGINT NOT NULL REFERENCES runs ON DELETE CASCADE,
  instance     BIGINT NOT NULL,
  status       TEXT NOT NULL,
  at           TIMESTAMP NOT NULL
);
INSERT INTO last_results VALUES(1,1,1,1,'PASSED','2027-01-04 15:19:36.68974+00:00');
CREATE TABLE quarantines (
  run_key    TEXT PRIMARY KEY,
  run_id     BIGINT NOT NULL,
  project_id BIGINT NOT NULL,
  reason     TEXT NOT NULL,
  since      TIMESTAMP NOT NULL,
  checked_at TIMESTAMP NOT NULL
);
CREATE TABLE file_versions (
  project_id BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  path       TEXT NOT NULL,
  version    BIGINT NOT NULL,
  hash       TEXT NOT NULL,
  size       BIGINT NOT NULL,
  created_at TIMESTAMP NOT NULL,
  created_by TEXT NOT NULL,
  PRIMARY KEY (project_id, path, version)
);
INSERT INTO file_versions VALUES(1,'cases/rows.csv',1,'5ac784bde489d35d7bb172c5636357bd14d062ce4cea4e710b8ff04a63d06182',9,'2027-01-04 15:19:36.671746+00:00','admin');
CREATE TABLE river_leader (
    elected_at timestamp NOT NULL,
    expires_at timestamp NOT NULL,
    leader_id text NOT NULL,
    name text PRIMARY KEY NOT NULL DEFAULT 'default' CHECK (name = 'default'),
    CONSTRAINT name_length CHECK (length(name) > 0 AND length(name) < 128),
    CONSTRAINT leader_id_length CHECK (length(leader_id) > 0 AND length(leader_id) < 128)
);
CREATE TABLE river_migration (
    line text NOT NULL,
    version integer NOT NULL,
    created_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT line_length CHECK (length(line) > 0 AND length(line) < 128),
    CONSTRAINT version_gte_1 CHECK (version >= 1),
    PRIMARY KEY (line, version)
);
INSERT INTO river_migration VALUES('main',1,'2027-01-04 15:19:36');
INSERT INTO river_migration VALUES('main',2,'2027-01-04 15:19:36');
INSERT INTO river_migration VALUES('main',3,'2027-01-04 15:19:36');
INSERT INTO river_migration VALUES('main',4,'2027-01-04 15:19:36');
INSERT INTO river_migration VALUES('main',5,'2027-01-04 15:19:36');
INSERT INTO river_migration VALUES('main',6,'2027-01-04 15:19:36');
INSERT INTO river_migration VALUES('main',7,'2027-01-04 15:19:36');
INSERT INTO river_migration VALUES('main',8,'2027-01-04 15:19:36');
CREATE TABLE river_notification (
    id integer PRIMARY KEY AUTOINCREMENT,
    created_at timestamp NOT NULL DEFAULT (datetime('now', 'subsec')),
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (length(topic) > 0 AND length(topic) < 128)
);
CREATE TABLE river_queue (
    name text PRIMARY KEY NOT NULL,
    created_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    metadata blob NOT NULL DEFAULT (jsonb('{}')),
    paused_at timestamp,
    updated_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP
);
INSERT INTO river_queue VALUES('default','2027-01-04 15:19:36.652',X'0c',NULL,'2027-01-04 15:19:36.652');
CREATE TABLE river_job (
    id integer PRIMARY KEY AUTOINCREMENT,
    args blob NOT NULL DEFAULT (jsonb('{}')),
    attempt integer NOT NULL DEFAULT 0,
    attempted_at timestamp,
    attempted_by blob, -- json
    created_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    errors blob, -- json
    finalized_at timestamp,
    kind text NOT NULL,
    max_attempts integer NOT NULL DEFAULT 25,
    metadata blob NOT NULL DEFAULT (jsonb('{}')),
    priority integer NOT NULL DEFAULT 1,
    queue text NOT NULL DEFAULT 'default',
    state text NOT NULL DEFAULT 'available',
    scheduled_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    tags blob NOT NULL DEFAULT (jsonb('[]')),
    unique_key blob,
    unique_states integer,
    CONSTRAINT finalized_or_finalized_at_null CHECK (
        (finalized_at IS NULL AND state NOT IN ('cancelled', 'completed', 'discarded')) OR
        (finalized_at IS NOT NULL AND state IN ('cancelled', 'completed', 'discarded'))
    ),
    CONSTRAINT priority_in_range CHECK (priority >= 1 AND priority <= 4),
    CONSTRAINT queue_length CHECK (length(queue) > 0 AND length(queue) < 128),
    CONSTRAINT kind_length CHECK (length(kind) > 0 AND length(kind) < 128),
    CONSTRAINT state_valid CHECK (state IN ('available', 'cancelled', 'completed', 'discarded', 'pending', 'retryable', 'running', 'scheduled'))
);
INSERT INTO river_job VALUES(1,X'cc16a770726f6a6563745f696413316772756e5f69641331',1,'2027-01-04 15:19:36.682',X'cb1fc71d766d5f323032375f30315f30345431355f31395f33365f363530393335','2027-01-04 15:19:36.679',NULL,'2027-01-04 15:19:36.691','run',1,X'cc26c71272697665723a756e697175655f6e6f6e6365c71062316631353639353538353366636266',1,'default','completed','2027-01-04 15:19:36.679',X'0b',NULL,NULL);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('goose_db_version',6);
INSERT INTO sqlite_sequence VALUES('users',1);
INSERT INTO sqlite_sequence VALUES('tokens',1);
INSERT INTO sqlite_sequence VALUES('audit_entries',11);
INSERT INTO sqlite_sequence VALUES('river_job',1);
INSERT INTO sqlite_sequence VALUES('projects',1);
INSERT INTO sqlite_sequence VALUES('environments',1);
INSERT INTO sqlite_sequence VALUES('documents',1);
INSERT INTO sqlite_sequence VALUES('requirements',1);
INSERT INTO sqlite_sequence VALUES('criteria',1);
INSERT INTO sqlite_sequence VALUES('files',1);
INSERT INTO sqlite_sequence VALUES('cases',1);
INSERT INTO sqlite_sequence VALUES('runs',1);
CREATE UNIQUE INDEX users_by_name ON users (LOWER(name));
CREATE INDEX tokens_by_user ON tokens (user_id);
CREATE INDEX audit_entries_by_project ON audit_entries (project_id, id);
CREATE INDEX requirements_by_document ON requirements (document_id);
CREATE INDEX requirements_in_order ON requirements (project_id, document_id, position);
CREATE INDEX criteria_by_requirement ON criteria (requirement_id, position);
CREATE INDEX cases_in_order ON cases (project_id, path, position, id, status);
CREATE INDEX cases_by_status ON cases (project_id, status, kind, version, approved_version);
CREATE INDEX case_labels_by_case ON case_labels (case_id);
CREATE INDEX runs_by_project ON runs (project_id, id);
CREATE INDEX runs_by_status ON runs (status, id);
CREATE INDEX instances_by_revision ON instances (run_id, revision);
CREATE INDEX instances_by_case ON instances (case_id, run_id, number);
CREATE INDEX instances_by_status ON instances (run_id, status, number);
CREATE INDEX instances_unreviewed ON instances (run_id, number) WHERE unreviewed > 0;
CREATE INDEX last_results_by_run ON last_results (run_id);
CREATE INDEX river_notification_created_at_idx ON river_notification (created_at);
CREATE INDEX river_notification_topic_id_idx ON river_notification (topic, id);
CREATE INDEX river_job_kind ON river_job (kind);
CREATE INDEX river_job_state_and_finalized_at_index ON river_job (state, finalized_at) WHERE finalized_at IS NOT NULL;
CREATE INDEX river_job_prioritized_fetching_index ON river_job (state, queue, priority, scheduled_at, id);
CREATE UNIQUE INDEX river_job_unique_idx ON river_job (unique_key)
    WHERE unique_key IS NOT NULL
        AND unique_states IS NOT NULL
        AND CASE state
            WHEN 'available' THEN unique_states & (1 << 0)
            WHEN 'cancelled' THEN unique_states & (1 << 1)
            WHEN 'completed' THEN unique_states & (1 << 2)
            WHEN 'discarded' THEN unique_states & (1 << 3)
            WHEN 'pending'   THEN unique_states & (1 << 4)
            WHEN 'retryable' THEN unique_states & (1 << 5)
            WHEN 'running'   THEN unique_states & (1 << 6)
            WHEN 'scheduled' THEN unique_states & (1 << 7)
            ELSE 0
        END >= 1;
COMMIT;
