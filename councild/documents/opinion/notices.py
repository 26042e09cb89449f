"""This module tells a service's message, such as a quota notice, from an answer."""

import re

from councild.documents.opinion.reading import read
from councild.model.opinion import Opinion

_LONGEST = 1000
# Whole phrases, because a short answer may well be about rate limits or logins.
_NOTICE = re.compile(
    r"(?:reached|hit|exceeded|exhausted) (?:your|the daily|the monthly) [\w -]{0,30}"
    r"(?:limit|quota|capacity|credits)"
    r"|(?:usage|rate|session|weekly|daily|spending|hour)[ _-]limit[ _](?:reached|exceeded|error)"
    r"|quota (?:exceeded|exhausted|reached)|insufficient[ _](?:quota|credits?|balance|funds)"
    r"|resource[ _](?:has been )?exhausted|credit balance is too low|out of (?:credits|extra usage)"
    r"|(?:^|you are |you're )not (?:logged|signed) in|please (?:log ?in|sign in|re-?authenticate)"
    r"|run [`'\"]?(?:/|\w+ (?:auth )?)login|(?:invalid|incorrect|missing)[ _](?:x-)?api[ _-]key"
    r"|api key (?:is )?not (?:valid|set|found)|authentication[ _](?:failed|required|error)"
    r"|(?:token|session|login) has expired|please set an auth method"
    r"|overloaded_error|(?:model|api|servers?) (?:is|are) (?:currently |temporarily )?"
    r"(?:overloaded|at capacity)|try again (?:later|in \d)"
    r"|^\W*(?:api |http |request |fatal |connection |execution )?error\b\W*(?:[:(\[{]|\d|$)"
    r"|^\W*(?:(?:http )?[45]\d\d\W+)?(?:overloaded|unauthori[sz]ed|forbidden|too many requests"
    r"|service unavailable|internal server error|bad gateway|request timed out)\W*$"
    r"|^\{\s*(?:\"type\":\s*)?\"error\"",
    re.I | re.M,
)


def is_notice(text: str) -> bool:
    """Tell whether this is a short message about quota, login, overload or an API error."""
    text = text.strip()
    if len(text) > _LONGEST or not _NOTICE.search(text):
        return False
    reading = read(text)
    return reading.kind != "typed" and reading.opinion.but(analysis="") == Opinion()
