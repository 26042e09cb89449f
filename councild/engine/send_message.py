"""This program sends one message, read as JSON from stdin, through Apprise.

It runs apart from the daemon so that it can be killed, and so that nothing Apprise logs about an
address, which holds a secret, reaches the journal. It answers only by its exit status.
"""

import json
import sys

NOT_INSTALLED, BAD_ADDRESS, NOT_SENT = 10, 11, 12
FAILURES = {
    NOT_INSTALLED: "Apprise is not installed. Install councild with the extra `notify`",
    BAD_ADDRESS: "Apprise does not understand it. Try it with `apprise -vv -b test ADDRESS`",
    NOT_SENT: "the service refused it or is out of reach. Try `apprise -vv -b test ADDRESS`",
}
_TYPES = {"decided": "success", "needs-person": "warning", "failed": "failure"}


def send(*, url: str, event: str, title: str, body: str) -> int:
    try:
        import apprise
    except ImportError:
        return NOT_INSTALLED
    services = apprise.Apprise()
    if not services.add([url]):
        return BAD_ADDRESS
    # Declared as text, it is escaped for the services that take HTML or Markdown.
    sent = services.notify(body, title, _TYPES[event], body_format=apprise.NotifyFormat.TEXT)
    return 0 if sent else NOT_SENT


if __name__ == "__main__":
    sys.exit(send(**json.load(sys.stdin)))
