"""Reads Argo files with netCDF4, by the rules of docs/science.md."""

import os
from dataclasses import dataclass, field

import gsw
import netCDF4
import numpy as np
import pandas as pd

PARAMETERS = ["PRES", "TEMP", "PSAL", "DOXY", "CHLA"]
BIOGEOCHEMICAL = {"DOXY", "CHLA"}
RANGES = {"PRES": (-5, np.inf), "TEMP": (-2.5, 40), "PSAL": (2, 41), "DOXY": (-5, 600), "CHLA": (-np.inf, np.inf)}


def text(characters):
    return characters.tobytes().decode("latin-1").strip(" \0")


@dataclass
class Copy:
    """One file's version of a profile. Its arrays are under their names in the file."""

    synthetic: bool
    modes: dict
    arrays: dict
    preference: tuple
    time: pd.Timestamp | None
    latitude: float
    longitude: float
    position_flag: str

    def good(self, parameter, quality):
        """Returns a value for each level, and NaN where the quality refuses it."""
        mode, empty = self.modes.get(parameter), np.full(len(self.arrays["PRES"]), np.nan)
        name = parameter if mode == "R" else parameter + "_ADJUSTED"
        if mode is None or name not in self.arrays:
            return empty
        values = self.arrays[name]
        if quality == "ALL":
            return np.where(np.isnan(values), self.arrays[parameter], values)
        flags = [b"1"] if quality == "RESEARCH" else [b"1", b"2"]
        if parameter in BIOGEOCHEMICAL or parameter == "PRES" and self.synthetic:
            flags += [b"5", b"8"]
        low, high = RANGES[parameter]
        keep = np.isin(self.arrays[name + "_QC"], flags) & (values >= low) & (values <= high)
        if parameter in BIOGEOCHEMICAL and mode == "R" or quality == "RESEARCH" and parameter != "PRES" and mode != "D":
            return empty
        if quality == "RESEARCH" and parameter in ("TEMP", "PSAL"):
            keep &= self.arrays.get("PRES_ADJUSTED_ERROR", empty) < 20
        return np.where(keep, values, np.nan)


@dataclass
class Series:
    pressure: np.ndarray
    depth: np.ndarray
    value: np.ndarray


@dataclass
class Profile:
    key: tuple
    core: Copy | None = None
    synthetic: Copy | None = None
    cache: dict = field(default_factory=dict)

    @property
    def main(self):
        return self.core or self.synthetic

    def levels(self, parameters, quality="STANDARD"):
        """Returns a Series for each parameter, on the levels where all of them are good."""
        if (parameters, quality) not in self.cache:
            copy = (self.synthetic if parameters[0] in BIOGEOCHEMICAL else None) or self.main
            table = np.array([copy.good(name, quality) for name in ("PRES", *parameters)])
            table = table[:, ~np.isnan(table).any(axis=0)]
            pressure, first = np.unique(table[0], return_index=True)
            depth = -gsw.z_from_p(pressure, self.main.latitude)
            self.cache[parameters, quality] = [Series(pressure, depth, row[first]) for row in table[1:]]
        return self.cache[parameters, quality]


def copies(path):
    with netCDF4.Dataset(path) as file:
        file.set_auto_maskandscale(False)
        file.set_auto_chartostring(False)
        variables = {name.upper(): variable for name, variable in file.variables.items()}
        loaded = {}

        def get(name):
            if name not in loaded:
                loaded[name] = variables[name][:]
                if loaded[name].dtype.kind == "f":
                    loaded[name] = np.where(loaded[name] == variables[name]._FillValue, np.nan, loaded[name].astype(float))
            return loaded[name]

        synthetic, seen = "synthetic" in text(get("DATA_TYPE")), set()
        for i, cycle in enumerate(get("CYCLE_NUMBER")):
            key = (text(get("PLATFORM_NUMBER")[i]), int(cycle), text(get("DIRECTION")[i]))
            scheme = text(get("VERTICAL_SAMPLING_SCHEME")[i]) if "VERTICAL_SAMPLING_SCHEME" in variables else ""
            primary = scheme.startswith("Primary") or not scheme and key not in seen
            seen.add(key)
            if not primary:
                continue
            if synthetic:
                modes = {text(name): text(mode) for name, mode in zip(get("STATION_PARAMETERS")[i], get("PARAMETER_DATA_MODE")[i])}
            else:
                modes = dict.fromkeys(PARAMETERS[:3], text(get("DATA_MODE")[i]))
            names = [p + end for p in PARAMETERS for end in ("", "_QC", "_ADJUSTED", "_ADJUSTED_QC")] + ["PRES_ADJUSTED_ERROR"]
            days, latitude, longitude = get("JULD")[i], get("LATITUDE")[i], get("LONGITUDE")[i]
            flags = text(get("JULD_QC")[i]), text(get("POSITION_QC")[i])
            located = set(flags) <= set("1258") and np.isfinite(days) and abs(latitude) <= 90 and -180 <= longitude <= 360
            yield key, Copy(
                synthetic, modes, {name: get(name)[i] for name in names if name in variables},
                ("DAR".index(modes["TEMP"]), -int(text(get("DATE_UPDATE"))), os.path.basename(path)),
                pd.Timestamp("1950-01-01") + pd.Timedelta(seconds=round(days * 86400)) if located else None,
                latitude, longitude - 360 * (longitude > 180), flags[1])


def located_profiles(paths):
    profiles = {}
    for path in paths:
        for key, copy in copies(path):
            profile, kind = profiles.setdefault(key, Profile(key)), "synthetic" if copy.synthetic else "core"
            held = getattr(profile, kind)
            if held is None or copy.preference < held.preference:
                setattr(profile, kind, copy)
    return [profile for profile in profiles.values() if profile.main.time is not None]
