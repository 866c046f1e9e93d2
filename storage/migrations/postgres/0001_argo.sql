ALTER TABLE settings ADD PRIMARY KEY (name);
INSERT INTO settings VALUES ('identity', gen_random_uuid());

-- See postgres_changes.go.
CREATE TABLE changes (
    number BIGINT PRIMARY KEY,
    change BYTEA  NOT NULL
);

CREATE INDEX ON files USING hash (source); -- A path can be too long for a B-tree.
ALTER TABLE files ADD CHECK (outcome IN ('LOADED', 'SKIPPED', 'FAILED'));

ALTER TABLE floats ADD PRIMARY KEY (wmo);

ALTER TABLE copies
    ADD PRIMARY KEY (id, kind),
    ADD CHECK (data_mode IN ('R', 'A', 'D')),
    ADD CHECK (time_flag ~ '^[0-9 ]$'),
    ADD CHECK (position_flag ~ '^[0-9 ]$'),
    ADD CHECK (abs(latitude) <= 90 AND abs(longitude) <= 180),
    ALTER levels SET STORAGE EXTERNAL; -- They are compressed already.
