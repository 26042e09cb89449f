"""This module tells whether a model API's reply is an error, part of an answer, or a whole one."""

import json
from contextlib import suppress
from typing import Any

from pydantic_ai import exceptions as errors
from pydantic_ai.messages import ModelResponse

from councild.model.call import Fault
from councild.runtimes import Failure, faults
from councild.runtimes.api.transport import Received

# The first match wins. Errors that match none go by their HTTP status.
_FAULTS: tuple[tuple[type[Exception], Fault], ...] = (
    (errors.ModelQuotaExceededError, "fatal"),  # OpenAI reports an empty account as 429.
    (errors.ModelConnectionError, "transient"),
    (errors.ModelEmptyResponseError, "unusable"),
    (errors.ModelRateLimitError, "transient"),
    (errors.ModelUnavailableError, "transient"),
)
_OTHER_NAMES_FOR_STOP = ("eos", "eos_token", "end_turn", "stop_sequence", "stop")


def failure(error: errors.ModelAPIError) -> Failure:
    root: BaseException = error
    while root.__cause__ and str(root.__cause__):
        root = root.__cause__
    if isinstance(root, Failure):
        return root
    fault = next((fault for kind, fault in _FAULTS if isinstance(error, kind)), None)
    if not isinstance(error, errors.ModelHTTPError):
        rejected = errors.ModelRequestRejectedError, errors.ModelInvalidResponseError
        fault = fault or ("fatal" if isinstance(error, rejected) else "transient")
        # An SDK says only "Connection error."; the reason is at the end of its chain.
        said = str(error) if str(root) in str(error) else f"{error} ({root})"
        return Failure(fault, said, error.retry_after)
    wait = faults.retry_after(error.headers or {})
    return Failure(
        fault or faults.from_status(error.status_code),
        f"HTTP {error.status_code}: {_message(error.body)}",
        error.retry_after if wait is None else wait,
        status=error.status_code,
    )


def failure_within(received: Received) -> Failure | None:
    """A gateway that has already sent status 200 reports an error in the body or in a choice."""
    choices = received.body.get("choices")
    for part in (received.body, *(choices if isinstance(choices, list) else ())):
        if isinstance(part, dict) and (error := part.get("error")):
            code = str(error.get("code")) if isinstance(error, dict) else ""
            wait = faults.retry_after(received.headers)
            if code.isdecimal() and 400 <= int(code) < 600:
                said = f"HTTP {code}: {_message(error)}"
                return Failure(faults.from_status(int(code)), said, wait, status=int(code))
            return Failure("transient", f"The provider reported an error: {_message(error)}", wait)
    return None


def _message(body: Any) -> str:
    """The sentence in an error's body, which providers nest under `error`, `message` or both."""
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = body.get("message") or inner
    return str(body or "no message")[:4000]  # It is cut shorter once a key in it is redacted.


def check_finished(response: ModelResponse, limit: str) -> None:
    """Raises unless the model ended its turn itself. `limit` names what bounded its output."""
    reason = response.finish_reason
    said = str((response.provider_details or {}).get("finish_reason") or reason or "")
    if reason == "length":
        raise Failure("unusable", f"The answer was cut off at the token limit ({limit}).")
    if response.state == "suspended":
        return
    if response.state != "complete" or not said:
        raise Failure("transient", "The connection closed in the middle of the answer.")
    if reason not in ("stop", "tool_call") and said.lower() not in _OTHER_NAMES_FOR_STOP:
        fault: Fault = "transient" if said == "error" or reason == "error" else "unusable"
        raise Failure(fault, f"The provider ended the answer early: {said}.")


def answer(response: ModelResponse) -> str:
    if response.tool_calls or response.state == "suspended":
        raise Failure("unusable", "The model kept using tools and gave no answer.")
    if (text := response.text or "").strip():
        return text
    if not (thinking := (response.thinking or "").strip()):
        raise Failure("unusable", "The answer was empty.")
    # LM Studio can file a whole answer as reasoning. Anything but bare JSON may be a draft.
    with suppress(ValueError, RecursionError):
        if isinstance(json.loads(thinking), dict):
            return thinking
    raise Failure(
        "unusable",
        "The model sent only reasoning (`reasoning_content`) and no answer. "
        "Turn off its thinking, or the server's setting that separates reasoning from content.",
    )


def sits_at_a_context_length(prompt: str, counted: int, window: int | None, ollama: bool) -> bool:
    """Whether a server's count of a prompt shows that it cut the prompt to fit.

    Ollama keeps as many tokens as its context holds, or half of that, give or take a few. A low
    count alone proves nothing: tokenisers differ, and some servers report a made-up round number.
    """
    lengths = [2**power for power in range(9, 21)] + ([window, window // 2] if window else [])
    if any(-1 <= counted - length <= 3 for length in lengths) and len(prompt) > 4.2 * counted > 0:
        return True
    near = (counted + 64) % 1024 <= 72 or (counted + 8) % 500 <= 16
    believable = counted > 1500 and (ollama or counted % 100 != 0)
    return near and believable and len(" ".join(prompt.split())) > 6 * counted
