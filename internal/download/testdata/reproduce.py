"""Runs each Answer's script and GraphQL operation, and compares what they give with the Answer."""
import contextlib
import io
import json
import math
import sys


def same(got, want):
    if isinstance(got, dict):
        return all(same(value, want[name]) for name, value in got.items())
    if isinstance(got, list):
        return len(got) == len(want) and all(map(same, got, want))
    # A sum may be added up in another order.
    return got == want or isinstance(got, float) and math.isclose(got, want, rel_tol=1e-9, abs_tol=1e-12)


sys.modules["pandas"] = None  # The last script has it.
answers = json.load(sys.stdin)
for want in answers:
    if want is answers[-1]:
        del sys.modules["pandas"]
    script, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(want["reproduction"]["python"], script)
    assert printed.getvalue().startswith(want["text"]), (printed.getvalue(), want["text"])
    assert len(script["rows"]) == want["table"]["totalRows"] and same(script["rows"][:1000], want["table"]["rows"]), want["text"]
    # The URLs of the downloads hold the Intent and the clock, so those are compared too.
    for got in script["answer"], script["fetch"]("/graphql", {"query": want["reproduction"]["graphql"]})["data"]["analyze"]:
        assert same(got, want), (got, want["reproduction"]["graphql"])
assert script["frame"].shape == (want["table"]["totalRows"], len(want["table"]["columns"]))
