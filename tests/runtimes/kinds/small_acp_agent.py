"""An agent that speaks the protocol by hand. Its argument lists what it does when prompted."""

import json
import os
import sys
import time
from pathlib import Path

STEPS = json.loads(sys.argv[1])


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def update(kind, **fields):
    params = {"sessionId": "s", "update": {"sessionUpdate": kind, **fields}}
    send(method="session/update", params=params)


def say(text):
    update("agent_message_chunk", content={"type": "text", "text": text})


def models(current):
    choices = [{"value": name, "name": name} for name in ("usual", "other")]
    option = {"id": "m", "name": "Model", "category": "model", "type": "select"}
    return {"configOptions": [option | {"currentValue": current, "options": choices}]}


def take_turn(number):
    for action, value in STEPS:
        if action == "say":
            say(value)
        elif action == "update":
            update(**value)
        elif action == "request":
            send(id="mine", **value)
            say(sys.stdin.readline())
        elif action == "wait":
            Path(f"{value}.pid").write_text(str(os.getpid()))
            while not Path(value).exists():
                time.sleep(0.02)
        elif action == "exit":
            sys.exit(value)
        else:
            send(id=number, **{action: value})


for request in map(json.loads, sys.stdin):
    match request["method"]:
        case "initialize":
            send(id=request["id"], result={"protocolVersion": 1})
        case "session/new":
            send(id=request["id"], result={"sessionId": "s", **models("usual")})
        case "session/set_config_option":
            send(id=request["id"], result=models(request["params"]["value"]))
        case "session/prompt":
            take_turn(request["id"])
