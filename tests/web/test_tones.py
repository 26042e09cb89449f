"""Which councils wear green."""

from typing import get_args

from councild.model.case import Outcome
from councild.model.opinion import Verdict
from councild.model.report import Status
from councild.web.tones import badge


def test_only_a_decided_pass_or_adoption_with_no_veto_or_doubt_is_green():
    results = [(x, None) for x in get_args(Verdict)] + [(None, x) for x in get_args(Outcome)]
    green = {
        (status, *result, vetoed, doubted)
        for status in get_args(Status)
        for result in (*results, (None, None))
        for vetoed in (False, True)
        for doubted in (False, True)
        if badge(status, *result, vetoed=vetoed, doubted=doubted).tone == "good"
    }
    assert green == {
        ("decided", "PASS", None, False, False),
        ("decided", None, "adopt", False, False),
    }
    assert badge("decided", None, "adopt", vetoed=True).word == "Adopt, under veto"
