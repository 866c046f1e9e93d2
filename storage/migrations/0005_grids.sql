-- Daily sea surface temperature and the World Ocean Atlas. internal/grid/patch.go gives the layout of a patch's data.

CREATE TABLE grids (
    name  VARCHAR          NOT NULL,
    kind  VARCHAR          NOT NULL,
    title VARCHAR          NOT NULL,
    step  DOUBLE PRECISION NOT NULL -- degrees; 0 for a series at a point
);

CREATE TABLE grid_patches (
    grid       VARCHAR          NOT NULL,
    tile       BIGINT           NOT NULL,
    patch_key  BIGINT           NOT NULL, -- the same for the same cells and steps of one grid
    load_order BIGINT           NOT NULL,
    west       DOUBLE PRECISION NOT NULL,
    south      DOUBLE PRECISION NOT NULL,
    east       DOUBLE PRECISION NOT NULL,
    north      DOUBLE PRECISION NOT NULL,
    first_step INTEGER          NOT NULL, -- a day from 1970, or the index of a standard depth
    steps      INTEGER          NOT NULL,
    filled     INTEGER          NOT NULL,
    bytes      INTEGER          NOT NULL,
    data       BYTEA            NOT NULL
);
