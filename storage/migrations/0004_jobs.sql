CREATE TABLE jobs (
    owner    VARCHAR   NOT NULL,
    id       VARCHAR   NOT NULL,
    created  TIMESTAMP NOT NULL,
    ended    BOOLEAN   NOT NULL,
    job_json VARCHAR   NOT NULL
);

-- What a file holds of each float, whether or not a better copy has since replaced it.
-- It goes by checksum, so that files with the same content share it.
CREATE TABLE file_extents (
    checksum     VARCHAR NOT NULL,
    wmo          BIGINT  NOT NULL,
    data_centre  VARCHAR NOT NULL,
    profiles     INTEGER NOT NULL,
    first_time   TIMESTAMP,
    last_time    TIMESTAMP,
    west         DOUBLE PRECISION, -- greater than east across 180°
    south        DOUBLE PRECISION,
    east         DOUBLE PRECISION,
    north        DOUBLE PRECISION,
    min_pressure DOUBLE PRECISION,
    max_pressure DOUBLE PRECISION
);
