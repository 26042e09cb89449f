"""Routing. A handler gets only parameters that match their rule."""

import re

RULES = {
    "id": r"[1-9]\d{0,8}",
    "days": r"[1-9]|[12]\d|30",
    "downloads": r"[1-9]\d{0,2}",
    "order": r"created|expires",
    "token": r"[\w-]{1,64}",
}
ROUTES = {}


class Refused(Exception):
    def __init__(self, status):
        self.status = status


def route(name, *needs, public=False):
    def register(handler):
        ROUTES[name] = handler, needs, public
        return handler

    return register


def dispatch(db, user, name, params):
    handler, needs, public = ROUTES[name]
    if user is None and not public:
        raise Refused(401)
    if not all(re.fullmatch(RULES[key], params.get(key, ""), re.ASCII) for key in needs):
        raise Refused(400)
    return handler(db, user, *(params[key] for key in needs))
