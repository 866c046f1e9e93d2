"""Writes the fixtures in this folder, and expected.txt: what the NetCDF C library reads in them.

Needs netCDF4 and h5py 3.16 or later. Given paths, it only prints what the library reads in those files.
All values are made up.
"""

import gzip
import sys
import tempfile
import zlib
from pathlib import Path

import h5py
import netCDF4
import numpy as np

NUMBERS = {"i1": "byte", "i2": "short", "i4": "int", "f4": "float", "f8": "double"}
WIDE_NUMBERS = {"u1": "ubyte", "u2": "ushort", "u4": "uint", "i8": "int64", "u8": "uint64"}


def ramp(shape, dtype="f4") -> np.ndarray:
    return (np.arange(np.prod(shape, dtype=int)) % 251 * 1.25 - 30).astype("i8" if "u" in dtype else "f8").astype(dtype).reshape(shape)


def common(path: Path, kind: str) -> netCDF4.Dataset:
    file = netCDF4.Dataset(path, "w", format=kind)
    file.title, file.empty, file.bounds = "made up", "", np.array([1.5, -2.5])
    for name, length in {"time": None, "y": 3, "x": 5}.items():
        file.createDimension(name, length)
    for dtype in NUMBERS | (WIDE_NUMBERS if kind in ("NETCDF4", "NETCDF3_64BIT_DATA") else {}):
        variable = file.createVariable(f"record_{dtype}", dtype, ("time", "y"))
        variable[:] = ramp((4, 3), dtype)
        variable.sample = ramp(3, dtype)
        file.createVariable(f"unwritten_{dtype}", dtype, ("x",))
    file.createVariable("x", "f8", ("x",))[:] = ramp(5)
    file.createVariable("scalar", "i4")[...] = -7
    file.createVariable("Text", "S1", ("y", "x"))[:] = np.frombuffer(b"one  two\0\0three", "S1").reshape(3, 5)
    file.createVariable("shorter", "f4", ("time", "x"), fill_value=99999)[:2] = ramp((2, 5))
    file.createVariable("cube", "i2", ("time", "y", "x"))[:] = ramp((4, 3, 5))
    return file


def lone_record(path: Path) -> None:
    with netCDF4.Dataset(path, "w", format="NETCDF3_CLASSIC") as file:
        file.createDimension("time", None)
        file.createDimension("y", 3)
        file.createVariable("unpadded", "i2", ("time", "y"))[:] = ramp((4, 3))


def enhanced(path: Path) -> None:
    with common(path, "NETCDF4") as file:
        file.createDimension("station", None)
        file.setncattr_string("names", ["α", "", "gamma"])
        file.huge = "past the largest managed heap object " * 150
        for i in range(40):
            file.setncattr(f"note_{i}", f"note {i}")
        options = {"zlib": True, "shuffle": True, "fletcher32": True, "chunksizes": (3, 2, 2)}
        file.createVariable("filtered", ">f8", ("time", "y", "x"), endian="big", **options)[:] = ramp((4, 3, 5))
        file.createVariable("sparse", "i4", ("time", "y", "x"), fill_value=-1, **options)[3, 2, 1:3] = [8, 9]
        file.createVariable("two_unlimited", "f4", ("station", "time"))[:2, :3] = ramp((2, 3))
        file.createVariable("words", str, ("y",))[:2] = np.array(["naïve", "b" * 300], object)
        file.createVariable("y", "f4", ("x",))[:] = ramp(5)
        file.createVariable("station", "i2", ("station", "x"))[:2] = ramp((2, 5))
        group = file.createGroup("inner")
        group.createDimension("z", 2)
        group.createVariable("nested", "f4", ("z", "x"))[:] = ramp((2, 5))


def small(path: Path) -> None:
    with netCDF4.Dataset(path, "w", format="NETCDF4") as file:
        file.createDimension("x", 4)
        file.createVariable("packed", "f4", ("x",), zlib=True)[:] = ramp(4)
        file.createVariable("words", str, ("x",))[:2] = np.array(["a", "bc"], object)


def create_with(file: h5py.File, name: bytes, adjust) -> None:
    settings = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    adjust(settings)
    dataset = h5py.h5d.create(file.id, name, h5py.h5t.STD_I16BE, h5py.h5s.create_simple((3, 5)), settings)
    h5py.Dataset(dataset)[:] = ramp((3, 5))


def layouts(path: Path, version: str, **options) -> None:
    """Every layout, and in the newer versions every chunk index."""
    with h5py.File(path, "w", libver=(version, "latest"), **options) as file:
        file.attrs["title"] = np.bytes_("made up")
        file["contiguous"] = ramp((3, 5), ">f4")
        file["fixed_strings"] = np.array([b"ab", b"cdef", b""], "S4")
        create_with(file, b"compact", lambda s: s.set_layout(h5py.h5d.COMPACT))
        create_with(file, b"implicit", lambda s: (s.set_chunk((2, 2)), s.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY)))
        for name, filters in {"plain": {}, "packed": {"compression": "gzip", "shuffle": True, "fletcher32": True}}.items():
            for index, chunks, limit in [
                ("single", (3, 5), None), ("fixed", (2, 2), (9, 9)), ("extensible", (1, 1), (None, 7)),
                ("swapped", (2, 2), (6, None)), ("tree", (2, 2), (None, None)),
            ]:
                file.create_dataset(f"{index}_{name}", data=ramp((3, 5)), chunks=chunks, maxshape=limit, **filters)


def deep(path: Path, version: str) -> None:
    """Enough chunks and attributes for paged arrays, trees of several levels and nested heap blocks."""
    with h5py.File(path, "w", libver=(version, "latest")) as file:
        for name, length, limit in [("fixed", 3500, None), ("extensible", 140000, (None,))]:
            dataset = file.create_dataset(name, (length,), "i1", chunks=(1,), maxshape=limit, fillvalue=-1)
            for start in (0, length // 40, length - 6500 % length, length - 100):
                dataset[start : start + 100] = ramp(100, "i1")
        if version == "earliest":
            for i in range(300):
                file[f"member_{i:03}"] = np.int16(i)
            return
        file.create_dataset("tree", data=ramp((80, 80), "i1"), chunks=(1, 1), maxshape=(None, None))
        for i in range(700):
            file.attrs[f"note_{i:03}"] = np.full(120, i, "f8")


def unsupported(path: Path) -> None:
    with h5py.File(path, "w") as file:
        file["sound"] = ramp(4)
        file["compound"] = np.zeros(2, [("a", "i4"), ("b", "f4")])
        file["half"] = ramp(4, "f2")
        file.create_dataset("lzf", data=np.zeros(400), compression="lzf")
        file.create_dataset("external", (4,), "f4", external=[("elsewhere.bin", 0, 16)])
        file.create_dataset("vast", (1 << 20, 1 << 20), "f4", chunks=(8, 8), fillvalue=5)
        file["soft"], file["loop"] = h5py.SoftLink("/sound"), file["/"]


FIXTURES = {
    "classic": lambda path: common(path, "NETCDF3_CLASSIC").close(),
    "offset64": lambda path: common(path, "NETCDF3_64BIT_OFFSET").close(),
    "data64": lambda path: common(path, "NETCDF3_64BIT_DATA").close(),
    "lone_record": lone_record,
    "classic_model": lambda path: common(path, "NETCDF4_CLASSIC").close(),
    "enhanced": enhanced,
    "small": small,
    "layouts_earliest": lambda path: layouts(path, "earliest", userblock_size=512),
    "layouts_v110": lambda path: layouts(path, "v110"),
    "layouts_latest": lambda path: layouts(path, "latest"),
    "deep_earliest": lambda path: deep(path, "earliest"),
    "deep_v110": lambda path: deep(path, "v110"),
    "unsupported": unsupported,
}


def as_bytes(values) -> bytes:
    values = np.asarray(values)
    if values.dtype.kind in "OU":
        return "\n".join(values.flat).encode()
    if values.dtype.kind == "S":
        return values.tobytes().rstrip(b"\0")
    numbers = values.astype("<f8")
    return np.where(np.isnan(numbers), -0.125, numbers).tobytes()


def attribute_sum(owner) -> str:
    parts = [name.encode() + as_bytes(owner.getncattr(name)) for name in sorted(owner.ncattrs())]
    return f"{zlib.crc32(b''.join(parts)):08x}"


def variable_lines(group, prefix: str):
    for name, variable in group.variables.items():
        variable.set_auto_maskandscale(False)
        variable.set_auto_chartostring(False)
        kind = "string" if variable.dtype is str else (NUMBERS | WIDE_NUMBERS | {"S1": "char"})[variable.dtype.str[1:]]
        shape = ",".join(
            f"{'' if d.name.startswith('phony') else d.name}={len(d)}{'+' * d.isunlimited()}" for d in variable.get_dims()
        )
        yield f"{prefix}{name} {kind} ({shape}) values={zlib.crc32(as_bytes(read(variable))):08x} attributes={attribute_sum(variable)}"
    for name, inner in group.groups.items():
        yield from variable_lines(inner, f"{prefix}{name}/")


def read(variable) -> np.ndarray:
    # The library misplaces the fill when one read passes a variable's end along a later dimension.
    if any(d.isunlimited() for d in variable.get_dims()[1:]):
        return np.array([variable[i] for i in range(variable.shape[0])], variable.dtype)
    return variable[...]


def describe(path: Path) -> str:
    with netCDF4.Dataset(path) as file:
        lines = [f"attributes={attribute_sum(file)}", *sorted(variable_lines(file, ""))]
    return "".join(f"{path.stem}: {line}\n" for line in lines)


def main() -> None:
    if len(sys.argv) > 1:
        sys.stdout.writelines(describe(Path(path)) for path in sys.argv[1:])
        return
    here = Path(__file__).parent
    with tempfile.TemporaryDirectory() as scratch, open(here / "expected.txt", "w") as expected:
        for name, write in FIXTURES.items():
            path = Path(scratch, f"{name}.nc")
            write(path)
            (here / f"{name}.nc.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
            if write is not unsupported:
                expected.write(describe(path))


if __name__ == "__main__":
    main()
