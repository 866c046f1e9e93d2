"""Prints, as JSON, Intents and the answers that they should get from the Argo files named on standard input."""

import json
import sys

import gsw
import numpy as np
import pandas as pd
import scipy.stats
import statsmodels.api as sm
from numpy import nan

import derived as d
from reading import located_profiles

EARTH_RADIUS_KM = 6371.0088
ARABIAN = {"box": {"west": 55, "south": 8, "east": 75, "north": 25}}
# Tropical and subpolar, dense and sparse, real-time and delayed, and with pressures out of order.
PHYSICAL = ["1902671", "2902269", "4902481", "6900901", "7902199", "2901335"]
BIOGEOCHEMICAL = ["2902746", "3902131", "7902199", "6903247", "5903586"]
KEYS = ["float", "cycle", "direction"]

cases = []
everything = pd.DataFrame(
    [(*p.key, p.main.time, p.main.latitude, p.main.longitude, p.main.position_flag, p) for p in located_profiles(sys.stdin.read().splitlines())],
    columns=[*KEYS, "time", "latitude", "longitude", "position_flag", "profile"],
).sort_values("time", kind="stable")
everything["direction"] = everything.direction.map({"A": "ASCENDING", "D": "DESCENDING"})
everything["month"], everything["year"] = everything.time.dt.strftime("%Y-%m"), everything.time.dt.year
arabian = everything[everything.longitude.between(55, 75) & everything.latitude.between(8, 25)]


def case(name, intent, table=None, keys=(), ordered=False, within=None, **numbers):
    """A table's other columns are compared for each of its keys. `within` gives absolute tolerances in place of the usual one."""
    rows = [] if table is None else json.loads(table.to_json(orient="records", double_precision=15))
    cases.append({"name": name, "intent": {"subject": "MEASUREMENTS", **intent}, "keys": list(keys), "rows": rows,
                  "ordered": ordered, "within": within or {}, "numbers": {key: float(value) for key, value in numbers.items()}})


def level(depth, unit="METRES"):
    return {"min": depth, "max": depth, "unit": unit}


def period(start, end):
    return {"start": start, "end": end}


def during(frame, span):
    return frame[(frame.time >= span["start"]) & (frame.time < span["end"])]


def value_at(frame, parameter, depth):
    return frame.profile.map(lambda p: float(d.at(d.measured(p, parameter), depth)))


def unit_vectors(latitude, longitude):
    latitude, longitude = np.radians(np.asarray(latitude, float)), np.radians(np.asarray(longitude, float))
    return np.stack([np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)], axis=-1)


def kilometres(a, b):
    return 2 * EARTH_RADIUS_KM * np.arcsin(np.linalg.norm(a - b, axis=-1) / 2)


def near(frame, row):
    return frame[kilometres(unit_vectors(frame.latitude, frame.longitude), unit_vectors(row.latitude, row.longitude)) <= 300]


def each_profile(name, floats, variables, values, within=None, **fields):
    frame = everything[everything.float.isin(floats)]
    table = pd.DataFrame([values(p) for p in frame.profile], index=frame.index, columns=variables, dtype=float)
    intent = {"subject": "PROFILES", "floats": floats, "variables": [v.upper() for v in variables], **fields}
    case(name, intent, frame[KEYS].join(table), KEYS, within=within)


def single_profiles():
    each_profile("layers", PHYSICAL,
                 ["mixed_layer_depth", "mixed_layer_resolution", "thermocline_depth", "thermocline_strength", "barrier_layer_thickness", "heat_content"],
                 lambda p: [*d.layer_base(d.density(p), 0.03), *d.thermocline(p), d.barrier_layer(p), d.heat_content(p)], {"barrier_layer_thickness": 1e-4})
    mixed = ["mixed_layer_depth", "mixed_layer_resolution"]
    each_profile("mixed layer by another density", PHYSICAL[:3], mixed, lambda p: d.layer_base(d.density(p), 0.125), method={"mixedLayerThreshold": 0.125})
    for threshold in (None, 0.5):
        each_profile(f"mixed layer by temperature, threshold {threshold}", PHYSICAL[:3], mixed,
                     lambda p: d.layer_base(d.measured(p, "TEMP"), threshold or 0.2, either_way=True),
                     method={"mixedLayerCriterion": "TEMPERATURE", "mixedLayerThreshold": threshold})
    for method, differentiate in (("FINITE_DIFFERENCE", d.finite_difference), ("SPLINE", d.spline)):
        each_profile(f"gradients by {method}", PHYSICAL[:4], ["temperature_gradient", "salinity_gradient", "density_gradient", "thermocline_depth"],
                     lambda p: [d.at(differentiate(s), 120) for s in (d.measured(p, "TEMP"), d.measured(p, "PSAL"), d.density(p))] + [d.thermocline(p, differentiate)[0]],
                     depths=[level(120)], method={"gradient": method})
        each_profile(f"oxycline by {method}", BIOGEOCHEMICAL[1:], ["oxycline_depth", "oxygen_gradient"],
                     lambda p: [d.oxycline(p, differentiate), d.at(differentiate(d.measured(p, "DOXY")), 80)], depths=[level(80)], method={"gradient": method})
    for depth, error in ((90, 2e-7), (800, 1e-9)):  # gsw linearises the equation of state about the middle of a span.
        each_profile(f"N squared at {depth} m", PHYSICAL[:3], ["buoyancy_frequency_squared"], lambda p: [d.at(d.buoyancy(p), depth)],
                     {"buoyancy_frequency_squared": error}, depths=[level(depth)])
    each_profile("seawater at a pressure", PHYSICAL[:3], ["sound_speed", "potential_temperature"],
                 lambda p: [d.at(s, 750, "pressure") for s in (d.teos10(p, gsw.sound_speed), d.potential_temperature(p))], depths=[level(750, "DECIBARS")])
    each_profile("oxygen and chlorophyll", BIOGEOCHEMICAL, ["oxygen_minimum", "oxygen_minimum_depth", "chlorophyll_maximum", "chlorophyll_maximum_depth"],
                 lambda p: [*d.oxygen_minimum(p), *d.chlorophyll_maximum(p)])
    zone = "oxygen_minimum_zone_thickness"
    for limit in (20, 60):
        each_profile(f"zone under {limit}", ["3902131", "5903586"], [zone], lambda p: [d.zone_thickness(p, limit)], {zone: 0.1}, method={"oxygenThreshold": limit})
    for quality in ("STANDARD", "RESEARCH", "ALL"):
        each_profile(f"quality {quality}", ["2902206", "2902269", "2902203", "6900901", "3902131", "7902199"], ["temperature", "salinity", "oxygen", "chlorophyll"],
                     lambda p: [d.at(d.measured(p, name, quality), 60) for name in ("TEMP", "PSAL", "DOXY", "CHLA")], depths=[level(60)], quality=quality)


def summary(groups, name):
    table = groups.agg(["mean", "std", "count"]).set_axis([name, name + "_stddev", "profiles"], axis=1)
    return table[table.profiles > 0].reset_index()


def means():
    there = {"variables": ["TEMPERATURE"], "places": [ARABIAN]}
    columns = pd.DataFrame([d.at(d.measured(p, "TEMP"), d.STANDARD_DEPTHS) for p in arabian.profile], columns=d.STANDARD_DEPTHS)
    case("mean profile", {**there, "groupBy": ["DEPTH"]}, summary(columns.melt(var_name="depth").groupby("depth").value, "temperature"), ["depth"], ordered=True)
    for top, bottom in ((30, 333), (500, None)):
        layers = arabian.profile.map(lambda p: d.layer_mean(d.measured(p, "TEMP"), top, bottom or 1900))
        case(f"layer from {top} m", {**there, "depths": [{"min": top, "max": bottom}]}, headline=layers.mean(), profiles=layers.count())

    there["depths"] = [level(50)]
    frame = arabian.assign(value=value_at(arabian, "TEMP", 50), salinity=value_at(arabian, "PSAL", 50)).dropna(subset="value")
    frame = frame.assign(month_of_year=frame.time.dt.month_name(), latitude=np.floor(frame.latitude) + 0.5, longitude=np.floor(frame.longitude) + 0.5)
    case("time series", {**there, "groupBy": ["MONTH"]}, summary(frame.groupby("month").value, "temperature"), ["month"], ordered=True, within={"temperature_stddev": 2e-6})
    case("seasonal cycle", {**there, "groupBy": ["MONTH_OF_YEAR"]}, summary(frame.groupby("month_of_year").value, "temperature"), ["month_of_year"])
    case("gridded map", {**there, "groupBy": ["CELL"]}, summary(frame.groupby(["latitude", "longitude"]).value, "temperature"), ["latitude", "longitude"])
    case("median", {**there, "statistic": "MEDIAN"}, headline=frame.value.median())

    cells = frame.groupby(["month", "latitude", "longitude"]).value.mean().reset_index()
    cells["area"] = np.sin(np.radians(cells.latitude + 0.5)) - np.sin(np.radians(cells.latitude - 0.5))
    case("balanced mean", {**there, "statistic": "BALANCED_MEAN"}, headline=np.mean([np.average(c.value, weights=c.area) for _, c in cells.groupby("month")]))

    both = frame.dropna(subset="salinity")
    case("correlation", {**there, "variables": ["TEMPERATURE", "SALINITY"], "statistic": "CORRELATION"},
         within={"headline": 1e-6}, headline=scipy.stats.pearsonr(both.value, both.salinity).statistic, profiles=len(both))

    monthly = frame.groupby("month").value.mean()
    index = pd.PeriodIndex(monthly.index, freq="M")
    design = pd.get_dummies(index.month, dtype=float).assign(years=index.year + index.month / 12)
    case("trend", {**there, "statistic": "TREND"}, monthly.rename("temperature").reset_index(), ["month"], headline=sm.OLS(monthly.values, design).fit().params["years"])

    now, before = period("2025-01-01", "2025-07-01"), period("2024-07-01", "2025-01-01")
    change = pd.DataFrame({name: during(frame, span).groupby("float").value.mean() for name, span in (("temperature", now), ("previous", before))}).dropna()
    case("ranking against the previous period",
         {**there, "periods": [now], "comparePrevious": True, "groupBy": ["FLOAT"], "order": {"by": "CHANGE", "descending": True}, "limit": 3},
         change.assign(change=change.temperature - change.previous).nlargest(3, "change").reset_index(), ["float"], ordered=True)


def cyclone():
    """The surface along Phailin's track of October 2013, after less before. Distances are to the line cut into short steps."""
    track, radius = [(13.5, 92.5), (15.5, 88.5), (19.2, 85.0)], 250
    ends = unit_vectors(*zip(*track))
    steps = np.concatenate([np.linspace(a, b, 1000) for a, b in zip(ends, ends[1:])])
    steps /= np.linalg.norm(steps, axis=1, keepdims=True)
    after, before = period("2013-10-12", "2013-10-22"), period("2013-09-30", "2013-10-10")
    frame = during(everything, period(before["start"], after["end"]))
    frame = frame[kilometres(unit_vectors(frame.latitude, frame.longitude)[:, None], steps).min(axis=1) <= radius]
    frame = frame.assign(value=value_at(frame, "TEMP", 0)).dropna(subset="value")
    sides = [during(frame, span) for span in (after, before)]
    pairs = pd.concat([side.groupby("float").value.mean() for side in sides], axis=1, keys=["after", "before"]).dropna()
    low, high = scipy.stats.ttest_rel(pairs.after, pairs.before).confidence_interval()
    line = {"points": [{"latitude": latitude, "longitude": longitude} for latitude, longitude in track], "radiusKm": radius}
    case("paired comparison along a line", {"variables": ["TEMPERATURE"], "places": [{"line": line}], "periods": [after, before]},
         headline=sides[0].value.mean() - sides[1].value.mean(), profiles=sum(map(len, sides)),
         paired=(pairs.after - pairs.before).mean(), pairedLow=low, pairedHigh=high, pairedFloats=len(pairs))


def anomalies():
    frame = everything[everything.longitude.between(50, 80) & everything.latitude.between(3, 30)]
    frame = frame.assign(value=value_at(frame, "TEMP", 100)).dropna(subset="value").drop(columns="profile")
    months, rows = dict(list(frame.groupby(frame.time.dt.month))), []
    for row in frame[frame.index.isin(arabian.index)].itertuples():
        others = near(months[row.time.month], row)
        others = others[others.year != row.year]
        if others.year.nunique() >= 2:
            anomaly, visits = row.value - others.value.mean(), len(set(zip(others.float, others.year)))
            tail = scipy.stats.t.sf(abs(anomaly) / others.value.std() / np.sqrt(1 + 1 / visits), visits - 1) if visits >= 5 else nan
            rows.append((row.float, row.cycle, row.direction, anomaly, np.sign(anomaly) * scipy.stats.norm.isf(tail)))
    table = pd.DataFrame(rows, columns=[*KEYS, "anomaly", "score"])
    there = {"variables": ["TEMPERATURE"], "places": [ARABIAN], "depths": [level(100)]}
    case("anomalies", {**there, "subject": "PROFILES", "anomaly": True}, table[[*KEYS, "anomaly"]].rename(columns={"anomaly": "temperature"}), KEYS, within={"temperature": 1e-5})
    case("mean anomaly", {**there, "anomaly": True}, within={"headline": 2e-6}, headline=table.anomaly.mean(), profiles=len(table))
    case("unusual profiles", {**there, "report": "UNUSUAL_PROFILES"}, table[table.score.abs() >= 3], KEYS, within={"anomaly": 1e-5, "score": 1e-4}, profiles=table.score.count())


def drift():
    floats = ["2902093", "2902206", "4902481", "2901335", "6903247"]
    ascents = everything[everything.float.isin(floats) & (everything.direction == "ASCENDING")]
    before = ascents.groupby("float")[["latitude", "longitude", "time", "position_flag"]].shift()
    distance = pd.Series(kilometres(unit_vectors(ascents.latitude, ascents.longitude), unit_vectors(before.latitude, before.longitude)), ascents.index)
    seconds = (ascents.time - before.time).dt.total_seconds()
    distance = distance.where(distance <= 3 + 3 * seconds / 1000)
    measured = seconds.between(12 * 3600, 35 * 86400) & (ascents.position_flag != "8") & (before.position_flag != "8")
    case("drift", {"subject": "PROFILES", "floats": floats, "variables": ["DRIFT_DISTANCE", "DRIFT_SPEED"]},
         ascents[KEYS].assign(drift_distance=distance, drift_speed=(1e5 * distance / seconds).where(measured)), KEYS)
    case("distance drifted", {"floats": floats[:1], "variables": ["DRIFT_DISTANCE"]}, headline=distance[ascents.float == floats[0]].sum())

    silence = period("2021-01-01", "2024-01-01")
    launched = everything[everything.time < silence["end"]].float
    silent = arabian[arabian.float.isin(launched) & ~arabian.float.isin(during(everything, silence).float)]
    case("silent floats", {"subject": "FLOATS", "places": [ARABIAN], "silentDuring": silence}, silent.groupby("float").size().rename("profiles").reset_index(), ["float"])


def water_masses():
    """Of Emery's boxes, these three are looked for in the Arabian Sea, where these floats stayed."""
    boxes = {"Arabian Sea Water": [(0, 500), (24, 30), (35.5, 36.8)], "Indian Equatorial Water": [(0, 500), (8, 23), (34.6, 35)],
             "Red Sea-Persian Gulf Intermediate Water": [(500, 1500), (5, 14), (34.8, 35.4)]}
    floats, rows = ["1902671", "2902269"], []
    for p in everything[everything.float.isin(floats)].profile:
        water = [d.STANDARD_DEPTHS, d.at(d.potential_temperature(p), d.STANDARD_DEPTHS), d.at(d.measured(p, "PSAL"), d.STANDARD_DEPTHS)]
        for name, box in boxes.items():
            inside = d.STANDARD_DEPTHS[np.all([(low <= values) & (values <= high) for values, (low, high) in zip(water, box)], axis=0)]
            rows += [(name, inside.min(), inside.max())] if len(inside) else []
    table = pd.DataFrame(rows, columns=["water_mass", "top", "bottom"]).groupby("water_mass")
    case("water masses", {"subject": "PROFILES", "floats": floats, "report": "WATER_MASSES"}, table.median().assign(profiles=table.size()).reset_index(), ["water_mass"])


def float_check():
    suspect = "2902206"
    frame = everything[everything.longitude.between(50, 80) & everything.latitude.between(3, 30)]
    frame = frame.assign(salinity=value_at(frame, "PSAL", 1900))
    own, others, rows = frame[frame.float == suspect], frame[frame.float != suspect].dropna(subset="salinity"), []
    for row in own.itertuples():
        value = float(d.at(d.measured(row.profile, "PSAL", "ALL"), 1900)) if np.isnan(row.salinity) else row.salinity
        around = near(others, row).salinity
        median, spread = (around.median(), scipy.stats.median_abs_deviation(around, scale="normal")) if len(around) >= 3 else (nan, nan)
        if not np.isnan(value):
            rows.append((row.float, row.cycle, row.direction, value, median, value - median, 3 * np.maximum(spread, 0.01), len(around)))
    case("float check", {"floats": [suspect], "report": "FLOAT_CHECK", "depths": [level(1900)]},
         pd.DataFrame(rows, columns=[*KEYS, "salinity", "neighbours_median", "offset", "margin", "neighbours"]), KEYS, within={"offset": 1e-5, "margin": 2e-5})


for analyses in (single_profiles, means, cyclone, anomalies, drift, water_masses, float_check):
    analyses()
json.dump(cases, sys.stdout)
