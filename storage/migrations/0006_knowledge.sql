-- Users' documents. Passages are cut from them when they are loaded, so only the vectors of their texts are kept.

CREATE TABLE documents (
    collection    VARCHAR NOT NULL,
    id            VARCHAR NOT NULL,
    document_json VARCHAR NOT NULL
);

CREATE TABLE text_vectors (
    model  VARCHAR NOT NULL,
    digest VARCHAR NOT NULL,
    vector BYTEA   NOT NULL -- little-endian float32
);
