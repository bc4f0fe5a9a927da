"""Keeps Schemathesis on one installation, and steers its requests to objects that exist."""

import json
import os
import random
import sys
import uuid
from pathlib import Path

import schemathesis

HOST = "127.0.0.1"
PORT = int(os.environ["FUZZ_PORT"])
SAMPLES = json.loads(Path(os.environ["FUZZ_SAMPLES"]).read_text(encoding="utf-8"))

called = set()


def stay_on_installation(event, arguments):
    if event == "socket.getaddrinfo":
        address = arguments[:2]
    elif event == "socket.connect":
        address = arguments[1]
    else:
        return
    if address != (HOST, PORT):
        raise PermissionError(f"{address} is not the installation under test")


sys.addaudithook(stay_on_installation)


def with_one_field(sample, generated, chance):
    """A valid value with one part generated, since a wholly generated one is refused at once."""
    if isinstance(sample, dict) and isinstance(generated, dict) and generated:
        key = chance.choice(sorted(generated))
        return {**sample, key: with_one_field(sample.get(key), generated[key], chance)}
    if isinstance(sample, list) and isinstance(generated, list) and sample and generated:
        return [with_one_field(sample[0], generated[0], chance), *sample[1:]]
    return generated


schemathesis.serializer.alias("application/zip", "application/octet-stream")


@schemathesis.hook
def before_load_schema(context, raw_schema):
    """Schemathesis rewrites a tuple in an older dialect, then finds it invalid in this one."""
    nodes = [raw_schema]
    for node in nodes:
        if isinstance(node, dict) and "prefixItems" in node:
            node["items"] = {"anyOf": node.pop("prefixItems")}
        children = node.values() if isinstance(node, dict) else node
        nodes.extend(child for child in children if isinstance(child, (dict, list)))


@schemathesis.hook
def before_call(context, case, kwargs):
    name = case.operation.definition.raw["operationId"]
    sample = SAMPLES[name]
    # Seeded by the case, so that a failure can be repeated.
    chance = random.Random(repr((name, case.path_parameters, case.query, case.body)))
    # The first call of each route is the sample, so that a success is checked too.
    if name not in called:
        called.add(name)
        case.path_parameters, case.query = dict(sample["params"]), dict(sample["query"])
        case.body = sample.get("body", case.body)
    elif chance.random() < 0.8:
        case.path_parameters = dict(sample["params"])
        case.query = with_one_field(sample["query"], case.query, chance) or dict(sample["query"])
        case.body = with_one_field(sample.get("body"), case.body, chance)
    else:
        return
    case.headers["Idempotency-Key"] = str(uuid.uuid4())
