import pytest

from councild.runtimes import faults


def test_only_a_passing_trouble_is_transient():
    transient = [code for code in range(400, 600) if faults.from_status(code) == "transient"]
    assert transient == [408, 409, 429, *range(500, 600)]


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": " 1.5 "}, 1.5),
        ({"retry-after": "9", "Retry-After-Ms": "250"}, 0.25),
        ({"Retry-After": "Thu, 01 Jan 1970 00:02:00 GMT"}, 20),
        ({"Retry-After": "Thu, 01 Jan 1970 00:00:00 GMT"}, 0),
        ({"Retry-After": "-3"}, 0),
        ({"Retry-After": "Thu, 01 Jan 99999 00:00:00 GMT"}, None),
        ({"Retry-After": "inf"}, None),
        ({"Retry-After": "soon"}, None),
        ({}, None),
    ],
)
def test_retry_after_is_read_in_each_of_its_forms(headers, seconds):
    assert faults.retry_after(headers, now=100) == seconds
