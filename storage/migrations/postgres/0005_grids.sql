ALTER TABLE grids ADD PRIMARY KEY (name);
ALTER TABLE grid_patches ALTER data SET STORAGE EXTERNAL;
CREATE INDEX ON grid_patches (grid, tile);
CREATE INDEX ON grid_patches (patch_key);
