-- One row, sealed at the first start: it tells the right key from a wrong one.
CREATE TABLE key_checks (
  id     BIGINT PRIMARY KEY,
  sealed $BYTES NOT NULL
);

CREATE TABLE users (
  id            $ID,
  name          TEXT NOT NULL,
  password_hash TEXT NOT NULL,
  administrator BOOLEAN NOT NULL,
  disabled      BOOLEAN NOT NULL,
  created_at    $TIME NOT NULL
);
CREATE UNIQUE INDEX users_by_name ON users (LOWER(name));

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
CREATE INDEX tokens_by_user ON tokens (user_id);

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
