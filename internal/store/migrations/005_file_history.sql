-- A deleted file's rows stay, without their hash, so that a new file at its path never repeats a version.
CREATE TABLE file_versions (
  project_id BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE,
  path       TEXT NOT NULL,
  version    BIGINT NOT NULL,
  hash       TEXT NOT NULL,
  size       BIGINT NOT NULL,
  created_at $TIME NOT NULL,
  created_by TEXT NOT NULL,
  PRIMARY KEY (project_id, path, version)
);
INSERT INTO file_versions SELECT project_id, path, version, hash, size, updated_at, updated_by FROM files;
