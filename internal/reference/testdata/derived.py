"""One profile's values, from their definitions in docs/science.md, with gsw, numpy and scipy."""

import gsw
import numpy as np
import pandas as pd
from numpy import nan
from scipy.interpolate import CubicSpline

from reading import Series

STANDARD_DEPTHS = np.r_[0:100:5, 100:500:25, 500:2000:50, 2000:5501:100].astype(float)
NOTHING = Series(*np.empty((3, 0)))
HEAT_PER_DEGREE_METRE = 1025 * 3991.868


def gap_limit(depth):
    return np.where(depth < 300, 50, np.where(depth <= 1000, 100, 250))


def at(series, targets, axis="depth"):
    x, y, targets = getattr(series, axis), series.value, np.asarray(targets, float)
    if not len(x):
        return targets * nan
    surface = y[0] if series.depth[0] <= 10 else nan
    above, below = np.searchsorted(x, targets, "right") - 1, np.searchsorted(x, targets)
    gap = x.take(below, mode="clip") - x.take(above, mode="clip")
    between = np.where(gap > gap_limit(targets), nan, np.interp(targets, x, y, left=surface, right=nan))
    return np.where(targets == 0, surface, between)


def layer_mean(series, top, bottom):
    depths = np.r_[top, STANDARD_DEPTHS[(STANDARD_DEPTHS > top) & (STANDARD_DEPTHS < bottom)], bottom]
    values = at(series, depths)
    known = ~np.isnan(values)
    return np.trapezoid(values[known], depths[known]) / (bottom - top) if known[0] and known[-1] else nan


def measured(profile, parameter, quality="STANDARD"):
    (series,) = profile.levels((parameter,), quality)
    return NOTHING if parameter == "PSAL" and quality != "ALL" and at(series, 1000) < 33 else series


def seawater(profile):
    """Returns the levels that have both temperature and salinity, with their TEOS-10 salinity and temperature."""
    temperature, salinity = profile.levels(("TEMP", "PSAL")) if len(measured(profile, "PSAL").value) else (NOTHING, NOTHING)
    absolute = gsw.SR_from_SP(salinity.value)
    return temperature, absolute, gsw.CT_from_t(absolute, temperature.value, temperature.pressure)


def teos10(profile, formula):
    levels, absolute, conservative = seawater(profile)
    return Series(levels.pressure, levels.depth, formula(absolute, conservative, levels.pressure))


def density(profile):
    return teos10(profile, lambda sa, ct, p: gsw.sigma0(sa, ct))


def potential_temperature(profile):
    return teos10(profile, lambda sa, ct, p: gsw.pt_from_CT(sa, ct))


def spans(series):
    upper, lower = np.arange(len(series.depth)), np.searchsorted(series.depth, series.depth + 10)
    pairs = np.array([upper, lower])[:, lower < len(upper)]
    top, bottom = series.depth[pairs]
    return pairs[:, bottom - top <= gap_limit((top + bottom) / 2)]


def finite_difference(series):
    pairs = spans(series)
    slope = np.diff(series.value[pairs], axis=0)[0] / np.diff(series.depth[pairs], axis=0)[0]
    return Series(series.pressure[pairs].mean(axis=0), series.depth[pairs].mean(axis=0), slope)


def spline(series):
    knots, following = [], 0
    while following < len(series.depth):
        knots.append(following)
        following = np.searchsorted(series.depth, series.depth[following] + 10)
    depth = series.depth[knots]
    gaps = np.flatnonzero(np.diff(depth) > gap_limit((depth[1:] + depth[:-1]) / 2))
    stretches = [stretch for stretch in np.split(np.array(knots, int), gaps + 1) if len(stretch) >= 3]
    if not stretches:
        return NOTHING
    slopes = [CubicSpline(series.depth[s], series.value[s], bc_type="natural")(series.depth[s], 1) for s in stretches]
    kept = np.concatenate(stretches)
    return Series(series.pressure[kept], series.depth[kept], np.concatenate(slopes))


def buoyancy(profile):
    levels, absolute, conservative = seawater(profile)
    pairs = spans(levels)
    if not pairs.size:
        return NOTHING
    squared, middle = gsw.Nsquared(absolute[pairs], conservative[pairs], levels.pressure[pairs], profile.main.latitude)
    return Series(middle[0], levels.depth[pairs].mean(axis=0), squared[0])


def reference(series):
    start = series.depth[0] if len(series.depth) and 10 < series.depth[0] <= 20 else 10
    return start, float(at(series, start))


def layer_base(series, step, either_way=False):
    """Returns where the series has first changed by a step, and how far apart the measured levels are there."""
    start, value = reference(series)
    deeper = series.depth > start
    depth, change = np.r_[start, series.depth[deeper]], np.r_[0, series.value[deeper] - value]
    beyond = np.flatnonzero((np.abs(change) if either_way else change * np.sign(step)) > abs(step))
    if not len(beyond):
        return nan, nan
    i = beyond[0]
    base = np.interp(abs(step), change[i - 1 : i + 1] * np.sign(change[i]), depth[i - 1 : i + 1])
    if depth[i] - depth[i - 1] > gap_limit(base):
        return nan, nan
    return base, depth[i] - series.depth[series.depth < depth[i]][-1]


def isothermal_layer(profile):
    return layer_base(measured(profile, "TEMP"), -0.2)[0]


def barrier_layer(profile):
    _, absolute = reference(teos10(profile, lambda sa, ct, p: sa))
    _, potential = reference(potential_temperature(profile))
    warm, cooled = gsw.sigma0(absolute, gsw.CT_from_pt(absolute, [potential, potential - 0.2]))
    return isothermal_layer(profile) - layer_base(density(profile), cooled - warm)[0] if cooled > warm else nan


def steepest_fall(gradient, top, bottom):
    inside = np.flatnonzero((gradient.depth >= top) & (gradient.depth <= bottom) & (gradient.value < 0))
    if not len(inside):
        return nan, nan
    i = inside[gradient.value[inside].argmin()]
    return gradient.depth[i], -gradient.value[i]


def thermocline(profile, differentiate=finite_difference):
    gradient = differentiate(measured(profile, "TEMP"))
    depth, strength = steepest_fall(gradient, isothermal_layer(profile), 1000)
    return (depth, strength) if (gradient.depth > depth).any() else (nan, nan)


def heat_content(profile):
    return HEAT_PER_DEGREE_METRE * 700 * layer_mean(teos10(profile, lambda sa, ct, p: ct), 0, 700) / 1e9


def oxygen_minimum(profile):
    oxygen = measured(profile, "DOXY")
    if not len(oxygen.depth) or oxygen.depth[0] > 100 or oxygen.depth[-1] < 900:
        return nan, nan
    return oxygen.value.min(), oxygen.depth[oxygen.value.argmin()]


def oxycline(profile, differentiate=finite_difference):
    oxygen, (_, bottom) = measured(profile, "DOXY"), oxygen_minimum(profile)
    return steepest_fall(differentiate(oxygen), 0, bottom)[0] if bottom > 0 and oxygen.depth[0] <= 20 else nan


def zone_thickness(profile, limit):
    """Counts the centimetres of the interpolated profile that lie under the limit."""
    oxygen = measured(profile, "DOXY")
    if np.isnan(oxygen_minimum(profile)[0]) or min(oxygen.value[[0, -1]]) < limit:
        return nan
    touches = np.minimum(oxygen.value[1:], oxygen.value[:-1]) < limit
    if (touches & (np.diff(oxygen.depth) > gap_limit(oxygen.depth[1:]))).any():
        return nan
    return (np.interp(np.arange(oxygen.depth[0], oxygen.depth[-1], 0.01), oxygen.depth, oxygen.value) < limit).sum() / 100


def chlorophyll_maximum(profile):
    chlorophyll = measured(profile, "CHLA")
    top = pd.Series(chlorophyll.value, chlorophyll.depth).loc[:300]
    if top.empty:
        return nan, nan
    smooth = top.rolling(5, center=True, min_periods=1).median() if len(top) > 1 and np.diff(top.index).mean() < 3 else top
    is_deep = smooth.idxmax() > 15 and smooth.max() > 2 * top.loc[:15].median()
    return smooth.max(), smooth.idxmax() if is_deep else nan
