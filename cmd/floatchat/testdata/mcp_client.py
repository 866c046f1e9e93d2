"""Uses FloatChat through the Python SDK: mcp_client.py CALLS FLOAT_FILE URL, or a command in place of the URL."""

import asyncio
import base64
import json
import os
import re
import sys

import jsonschema
import numpy
import xarray
from mcp import Client, StdioServerParameters

calls_file, float_file, *target = sys.argv[1:]
server = target[0] if len(target) == 1 else StdioServerParameters(command=target[0], args=target[1:], env=dict(os.environ))
with open(calls_file) as file:
    calls = json.load(file)


async def call_every_tool(client):
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert tools.keys() == calls.keys(), tools.keys() ^ calls.keys()
    for name, (arguments, expected) in calls.items():
        tool = tools[name]
        assert re.fullmatch("[a-z_]{1,40}", name) and 40 < len(tool.description) <= 300, name
        assert tool.annotations.read_only_hint == (name != "cache_invalidate"), name
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)
        result = await client.call_tool(name, arguments)
        text = result.content[0].text
        assert not result.is_error and expected in text, (name, text[:1500])
        assert json.loads(text) == result.structured_content and len(text) < 40_000, (name, len(text))
        jsonschema.validate(result.structured_content, tool.output_schema)
        assert result.structured_content["data"].get("status", "OK") in ("ANSWERED", "OK"), (name, text[:1500])
        if name == "chart":
            assert base64.b64decode(result.content[1].data).startswith(b"\x89PNG")

        refused = await client.call_tool(name, {**arguments, "colour": "blue"})
        assert refused.is_error and refused.structured_content["error"]["code"] == "INVALID_INPUT", name
        jsonschema.validate(refused.structured_content, tool.output_schema)


async def column(client, name, arguments, title):
    """Follows the cursors to a table's end."""
    cells, pages, cursor = [], 0, {}
    while cursor is not None:
        data = (await client.call_tool(name, {**arguments, **cursor})).structured_content["data"]
        index = [c["name"] for c in data["table"]["columns"]].index(title)
        cells, pages = cells + [row[index] for row in data["table"]["rows"]], pages + 1
        cursor = {"cursor": data["nextCursor"]} if "nextCursor" in data else None
    assert pages > 1, name
    return cells


async def compare_with_the_file(client):
    with xarray.open_dataset(float_file, decode_times=False) as whole:
        profile = whole.isel(N_PROF=list(whole.CYCLE_NUMBER.values).index(3))
        measured = profile.TEMP_ADJUSTED.values[profile.TEMP_ADJUSTED_QC.values == b"1"]
        cycles = set(whole.CYCLE_NUMBER.values)
    numpy.testing.assert_allclose(await column(client, "query_measurements", calls["query_measurements"][0], "value"), measured, atol=1e-4)
    listed = await column(client, "query_profiles", {"floats": ["1902671"], "pageSize": 30}, "cycle")
    assert set(listed) == cycles, set(listed) ^ cycles


async def read_resources(client):
    assert {str(r.uri) for r in (await client.list_resources()).resources} == {"floatchat://catalog", "floatchat://glossary"}
    for uri, expected in {"catalog": "## SALINITY", "glossary": "(thermocline-depth)", "glossary/thermocline-depth": "Source:"}.items():
        assert expected in (await client.read_resource("floatchat://" + uri)).contents[0].text, uri


async def main():
    async with Client(server) as client:
        await call_every_tool(client)
        await compare_with_the_file(client)
        await read_resources(client)
    async with Client(server, mode="legacy") as client:
        assert not (await client.call_tool("health", {})).is_error


asyncio.run(main())
