-- API tokens, and the sessions of the app. A secret is never stored: only its SHA-256.
CREATE TABLE credentials (
    hash    VARCHAR   NOT NULL PRIMARY KEY,
    kind    VARCHAR   NOT NULL CHECK (kind IN ('TOKEN', 'SESSION')),
    owner   VARCHAR   NOT NULL,
    role    VARCHAR   NOT NULL CHECK (role IN ('READER', 'ADMINISTRATOR')),
    name    VARCHAR   NOT NULL,
    label   VARCHAR   NOT NULL,
    parent  VARCHAR   NOT NULL, -- the hash of the token that a session was opened with, or empty
    created TIMESTAMP NOT NULL,
    expires TIMESTAMP
);
