ALTER TABLE conversations ADD PRIMARY KEY (owner, id);
ALTER TABLE turns ADD PRIMARY KEY (owner, conversation, number), ALTER answer_json SET STORAGE EXTERNAL;
ALTER TABLE preferences ADD PRIMARY KEY (owner);
CREATE INDEX ON memories (owner, kind);
