CREATE TABLE runs (
  id         $ID,
  project_id BIGINT NOT NULL REFERENCES projects ON DELETE CASCADE
);
