CREATE INDEX ON documents (collection);
ALTER TABLE text_vectors ADD PRIMARY KEY (digest, model);
