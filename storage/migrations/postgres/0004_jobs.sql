ALTER TABLE jobs ADD PRIMARY KEY (id);
CREATE INDEX ON file_extents (checksum);
