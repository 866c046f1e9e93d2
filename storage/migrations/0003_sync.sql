-- What sync has fetched, and for whom. An item is a profile's core or synthetic file, or a float's metadata file,
-- packed as argo.Item. A stored copy with no row here came from the user's own files.

CREATE TABLE selections (
    id             VARCHAR   NOT NULL,
    source         VARCHAR   NOT NULL,
    selection_json VARCHAR   NOT NULL,
    indexes_json   VARCHAR   NOT NULL, -- marks of the last indexes that were trusted, to tell a cut one by
    created        TIMESTAMP NOT NULL,
    synced         TIMESTAMP           -- when a sync last ran to its end with nothing failed
);

CREATE TABLE selection_items (
    selection VARCHAR NOT NULL,
    item      BIGINT  NOT NULL
);

CREATE TABLE synced_items (
    item    BIGINT    NOT NULL,
    updated TIMESTAMP,          -- the edition that the index listed
    delayed BOOLEAN   NOT NULL,
    listed  TIMESTAMP,          -- the date of that index
    own     BOOLEAN   NOT NULL  -- the user's own files hold it too, so it is never removed
);

ALTER TABLE copies ADD COLUMN from_table BOOLEAN DEFAULT false;
