CREATE TABLE blobs (
  hash    TEXT PRIMARY KEY,
  content $BYTES NOT NULL
);

CREATE TABLE cases (
  id         $ID,
  project_id BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE
);
