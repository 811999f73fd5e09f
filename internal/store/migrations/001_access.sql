CREATE TABLE users (
  id            $ID,
  name          TEXT NOT NULL UNIQUE,
  password_hash TEXT NOT NULL,
  administrator BOOLEAN NOT NULL,
  disabled      BOOLEAN NOT NULL,
  created_at    $TIME NOT NULL
);

CREATE TABLE projects (
  id          $ID,
  name        TEXT NOT NULL UNIQUE,
  description TEXT NOT NULL,
  created_at  $TIME NOT NULL
);

CREATE TABLE members (
  project_id BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  user_id    BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
  role       TEXT NOT NULL,
  PRIMARY KEY (project_id, user_id)
);

CREATE TABLE tokens (
  id         $ID,
  user_id    BIGINT NOT NULL REFERENCES users ON DELETE CASCADE,
  kind       TEXT NOT NULL,
  name       TEXT NOT NULL,
  hash       TEXT NOT NULL UNIQUE,
  project_id BIGINT REFERENCES projects ON DELETE CASCADE,
  role       TEXT NOT NULL,
  created_at $TIME NOT NULL,
  expires_at $TIME
);

-- No foreign keys: the log outlasts what it speaks of.
CREATE TABLE audit_entries (
  id         $ID,
  project_id BIGINT,
  at         $TIME NOT NULL,
  actor      TEXT NOT NULL,
  action     TEXT NOT NULL,
  subject    TEXT NOT NULL
);
CREATE INDEX audit_entries_by_project ON audit_entries (project_id, id);
