-- What users have asked and taught. Columns named *_json hold JSON with the names of the public API.

CREATE TABLE conversations (
    owner   VARCHAR   NOT NULL,
    id      VARCHAR   NOT NULL,
    title   VARCHAR   NOT NULL,
    created TIMESTAMP NOT NULL,
    updated TIMESTAMP NOT NULL,
    turns   INTEGER   NOT NULL
);

CREATE TABLE turns (
    owner        VARCHAR   NOT NULL,
    conversation VARCHAR   NOT NULL,
    number       INTEGER   NOT NULL,
    question     VARCHAR   NOT NULL,
    asked        TIMESTAMP NOT NULL,
    context_json VARCHAR,            -- null when the question was not understood
    answer_json  BYTEA     NOT NULL  -- compressed with Zstandard, as charts make it large
);

CREATE TABLE preferences (
    owner            VARCHAR NOT NULL,
    preferences_json VARCHAR NOT NULL
);

CREATE TABLE memories (
    owner      VARCHAR   NOT NULL,
    kind       VARCHAR   NOT NULL,
    key        VARCHAR   NOT NULL,
    summary    VARCHAR   NOT NULL,
    value_json VARCHAR   NOT NULL,
    utility    DOUBLE PRECISION NOT NULL,
    uses       INTEGER   NOT NULL,
    used       TIMESTAMP NOT NULL
);
