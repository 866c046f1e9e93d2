ALTER TABLE selections ADD PRIMARY KEY (id);
CREATE INDEX ON selection_items (item);
ALTER TABLE synced_items ADD PRIMARY KEY (item);
