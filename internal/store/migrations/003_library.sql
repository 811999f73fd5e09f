CREATE TABLE blobs (
  hash    TEXT PRIMARY KEY,
  content $BYTES NOT NULL
);

CREATE TABLE documents (
  id           $ID,
  project_id   BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  name         TEXT NOT NULL,
  encoding     TEXT NOT NULL,
  hash         TEXT NOT NULL,
  listing_hash TEXT NOT NULL,
  requirements BIGINT NOT NULL,
  criteria     BIGINT NOT NULL,
  version      BIGINT NOT NULL,
  updated_at   $TIME NOT NULL,
  updated_by   TEXT NOT NULL,
  warnings     TEXT NOT NULL,
  UNIQUE (project_id, name)
);

CREATE TABLE requirements (
  id                 $ID,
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
  approved_at        $TIME,
  version            BIGINT NOT NULL,
  story              TEXT NOT NULL,
  place              TEXT NOT NULL,
  search             TEXT NOT NULL,
  UNIQUE (project_id, code)
);
CREATE INDEX requirements_by_document ON requirements (document_id);
CREATE INDEX requirements_in_order ON requirements (project_id, document_id, position);

CREATE TABLE criteria (
  id                 $ID,
  project_id         BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  requirement_id     BIGINT NOT NULL REFERENCES requirements ON DELETE CASCADE,
  position           BIGINT NOT NULL,
  code               TEXT NOT NULL,
  priority           TEXT NOT NULL,
  priority_corrected BOOLEAN NOT NULL,
  security           BOOLEAN NOT NULL,
  security_corrected BOOLEAN NOT NULL,
  changed_at         $TIME,
  title              TEXT NOT NULL,
  text               TEXT NOT NULL,
  parts              TEXT NOT NULL,
  place              TEXT NOT NULL,
  UNIQUE (project_id, code)
);
CREATE INDEX criteria_by_requirement ON criteria (requirement_id, position);

-- A case repeats the facts of its latest version, so that a list reads no text.
CREATE TABLE cases (
  id               $ID,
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
  updated_at       $TIME NOT NULL,
  updated_by       TEXT NOT NULL,
  origin           TEXT,
  origin_hash      TEXT NOT NULL,
  origin_version   BIGINT NOT NULL,
  UNIQUE (project_id, origin)
);
CREATE INDEX cases_in_order ON cases (project_id, path, position, id, status);
CREATE INDEX cases_by_status ON cases (project_id, status, kind, version, approved_version);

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
  created_at  $TIME NOT NULL,
  created_by  TEXT NOT NULL,
  approved_at $TIME,
  approved_by TEXT NOT NULL,
  text        TEXT NOT NULL,
  PRIMARY KEY (case_id, version)
);

-- The tags of each version, and the criteria that it covers.
CREATE TABLE case_labels (
  project_id BIGINT NOT NULL,
  kind       TEXT NOT NULL,
  value      TEXT NOT NULL,
  case_id    BIGINT NOT NULL REFERENCES cases ON DELETE CASCADE,
  version    BIGINT NOT NULL,
  PRIMARY KEY (project_id, kind, value, case_id, version)
);
CREATE INDEX case_labels_by_case ON case_labels (case_id);

CREATE TABLE files (
  id          $ID,
  project_id  BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  path        TEXT NOT NULL,
  kind        TEXT NOT NULL,
  hash        TEXT NOT NULL,
  size        BIGINT NOT NULL,
  origin_hash TEXT NOT NULL,
  version     BIGINT NOT NULL,
  updated_at  $TIME NOT NULL,
  updated_by  TEXT NOT NULL,
  UNIQUE (project_id, path)
);

CREATE TABLE contracts (
  id              $ID,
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
  updated_at      $TIME NOT NULL,
  updated_by      TEXT NOT NULL,
  warnings        TEXT NOT NULL,
  UNIQUE (project_id, folder)
);
