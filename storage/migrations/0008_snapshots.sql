-- The snapshots that Trino reads. One without a record is being written, or was never finished.
CREATE TABLE snapshots (
    serial      INTEGER NOT NULL PRIMARY KEY,
    name        VARCHAR NOT NULL,
    location    VARCHAR NOT NULL,
    record_json VARCHAR
);

-- What has changed since the newest snapshot was begun, under that one's serial. It stays empty while there is none.
-- A profile that was added, replaced or withdrawn has the columns of the table profiles that say where and when it lay.
CREATE TABLE snapshot_changes (
    serial    INTEGER NOT NULL,
    what      VARCHAR NOT NULL CHECK (what IN ('PROFILE', 'FLOATS', 'EVERYTHING')),
    wmo       BIGINT,
    time      TIMESTAMP,
    month     INTEGER,
    latitude  DOUBLE PRECISION,
    longitude DOUBLE PRECISION,
    sea       SMALLINT
);
