"""Reads ERDDAP's NetCDF tables with xarray, prints their profiles as JSON, and writes each again as .csv and .csvp."""
import json
import math
import sys
from pathlib import Path

import pandas as pd
import xarray as xr

source, target = map(Path, sys.argv[1:])
PARTS = {"Raw": "", "RawFlags": "_qc", "Adjusted": "_adjusted", "AdjustedFlags": "_adjusted_qc", "AdjustedError": "_adjusted_error"}


def levels(column):
    if column.name.endswith("_qc"):
        return "".join(flag or " " for flag in column.tolist())
    return [None if math.isnan(value) else value for value in column.tolist()]


profiles = []
for path in sorted(source.glob("*.nc")):
    data = xr.open_dataset(path)
    frame = pd.DataFrame({name: column.values.astype(str) if column.dtype.kind == "S" else column.values for name, column in data.variables.items()})
    frame["time"] = (frame.time + pd.Timedelta("500ms")).dt.floor("s").dt.strftime("%Y-%m-%dT%H:%M:%SZ")
    for (wmo, cycle, direction), rows in frame.groupby(["platform_number", "cycle_number", "direction"]):
        first = rows.iloc[0]
        profiles.append({
            "Key": {"Float": wmo, "Cycle": int(cycle), "Direction": {"A": "ASCENDING", "D": "DESCENDING"}[direction]},
            "Time": first.time, "Latitude": first.latitude, "Longitude": first.longitude,
            "Flags": first.time_qc + first.position_qc, "Mode": first.get("data_mode", ""),
            "Channels": {
                name.upper(): {part: levels(rows[name + suffix]) for part, suffix in PARTS.items()}
                for name in ["pres", "temp", "psal", "doxy"] if name in rows
            },
        })
    units = ["UTC" if name == "time" else data[name].attrs.get("units", "") for name in frame]
    body = frame.to_csv(index=False, header=False, na_rep="NaN")
    titles = [f"{name} ({unit})" if unit else name for name, unit in zip(frame, units)]
    for folder, header in {"csv": [frame.columns, units], "csvp": [titles]}.items():
        (target / folder).mkdir(exist_ok=True)
        (target / folder / f"{path.stem}.csv").write_text("".join(",".join(line) + "\n" for line in header) + body, "latin-1")
json.dump(profiles, sys.stdout)
