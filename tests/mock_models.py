"""A model provider on loopback: Anthropic Messages, both OpenAI APIs, and Gemini.

A script is a list of steps, of which the last repeats, or a function from a request to a step.

    {"text": "..."}                     an answer; "cut" drops it, "length" hits the token limit
    {"tool": name, "args": {...}}       a tool call; "input" in place of "args" is free-form
    {"status": 429, "headers": {...}}   an HTTP error, with an optional "body"
    {"hang": seconds}                   no reply at all
    {"raw": {...}}                      this body, with status 200

A Chat Completions answer may set its "usage", its "finish" reason and its "message" or "body".
An Anthropic answer may set its "usage", and an event to set once it has "begun".
Any step may have a "delay" in seconds, or an event to wait for, "until".
"""

import json
import re
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

IN, OUT = 1200, 34


def anthropic(step, body, n):
    blocks = []
    if text := step.get("text", step.get("say")):
        blocks.append({"type": "text", "text": text})
    if "tool" in step:
        blocks.append(
            {"type": "tool_use", "id": f"toolu_{n}", "name": step["tool"], "input": step["args"]}
        )
    stop = "tool_use" if "tool" in step else "max_tokens" if step.get("length") else "end_turn"
    msg = {
        "id": f"msg_{n}",
        "type": "message",
        "role": "assistant",
        "model": body.get("model"),
        "content": blocks,
        "stop_reason": stop,
        "stop_sequence": None,
        "usage": {"input_tokens": IN, "output_tokens": OUT},
    }
    msg["usage"] |= step.get("usage", {})
    ev = [
        {
            "type": "message_start",
            "message": {
                **msg,
                "content": [],
                "stop_reason": None,
                "usage": msg["usage"] | {"output_tokens": 1},
            },
        }
    ]
    for i, b in enumerate(blocks):
        if b["type"] == "text":
            first, delta = {**b, "text": ""}, {"type": "text_delta", "text": b["text"]}
        else:
            first, delta = (
                {**b, "input": {}},
                {"type": "input_json_delta", "partial_json": json.dumps(b["input"])},
            )
        ev += [
            {"type": "content_block_start", "index": i, "content_block": first},
            {"type": "content_block_delta", "index": i, "delta": delta},
            {"type": "content_block_stop", "index": i},
        ]
    ev += [
        {
            "type": "message_delta",
            "delta": {"stop_reason": stop, "stop_sequence": None},
            "usage": {"output_tokens": msg["usage"]["output_tokens"]},
        },
        {"type": "message_stop"},
    ]
    return msg, ev[:-3] if step.get("cut") else ev


def responses(step, body, n):
    items = []
    if text := step.get("text", step.get("say")):
        items.append(
            {
                "type": "message",
                "id": f"msg_{n}",
                "role": "assistant",
                "status": "completed",
                "content": [{"type": "output_text", "text": text, "annotations": []}],
            }
        )
    if "tool" in step:
        call = {
            "id": f"fc_{n}",
            "call_id": f"call_{n}",
            "name": step["tool"],
            "status": "completed",
        }
        if "namespace" in step:
            call["namespace"] = step["namespace"]
        items.append(
            {**call, "type": "custom_tool_call", "input": step["input"]}
            if "input" in step
            else {**call, "type": "function_call", "arguments": json.dumps(step["args"])}
        )
    r = {
        "id": f"resp_{n}",
        "object": "response",
        "created_at": int(time.time()),
        "model": body.get("model"),
        "status": "completed",
        "output": items,
        "usage": {
            "input_tokens": IN,
            "output_tokens": OUT,
            "total_tokens": IN + OUT,
            "input_tokens_details": {"cached_tokens": 0},
            "output_tokens_details": {"reasoning_tokens": 0},
        },
    }
    if step.get("length"):
        r.update(status="incomplete", incomplete_details={"reason": "max_output_tokens"})
    ev = [
        {
            "type": "response.created",
            "response": {**r, "status": "in_progress", "output": [], "usage": None},
        }
    ]
    for i, it in enumerate(items):
        is_msg = it["type"] == "message"
        ev.append(
            {
                "type": "response.output_item.added",
                "output_index": i,
                "item": {**it, "content": []} if is_msg else it,
            }
        )
        if is_msg:
            ev.append(
                {
                    "type": "response.output_text.delta",
                    "item_id": it["id"],
                    "output_index": i,
                    "content_index": 0,
                    "delta": text,
                }
            )
        ev.append({"type": "response.output_item.done", "output_index": i, "item": it})
    ev.append({"type": "response." + r["status"], "response": r})
    return r, ev[:-2] if step.get("cut") else ev


def chat(step, body, n):
    m = {"role": "assistant", "content": step.get("text", step.get("say"))}
    if "tool" in step:
        m["tool_calls"] = [
            {
                "index": 0,
                "id": f"call_{n}",
                "type": "function",
                "function": {"name": step["tool"], "arguments": json.dumps(step["args"])},
            }
        ]
    stop = "tool_calls" if "tool" in step else "length" if step.get("length") else "stop"
    stop, m = step.get("finish", stop), m | step.get("message", {})
    base = {
        "id": f"chatcmpl-{n}",
        "object": "chat.completion.chunk",
        "created": int(time.time()),
        "model": body.get("model"),
    }
    usage = {"prompt_tokens": IN, "completion_tokens": OUT, "total_tokens": IN + OUT}
    usage = step.get("usage", usage)
    ev = [
        {**base, "choices": [{"index": 0, "delta": m, "finish_reason": None}]},
        {**base, "choices": [{"index": 0, "delta": {}, "finish_reason": stop}], "usage": usage},
        "[DONE]",
    ]
    whole = {
        **base,
        "object": "chat.completion",
        "choices": [{"index": 0, "message": m, "finish_reason": stop}],
        "usage": usage,
    }
    return whole | step.get("body", {}), ev[:1] if step.get("cut") else ev


def gemini(step, model):
    parts = [{"text": t}] if (t := step.get("text", step.get("say"))) else []
    if "tool" in step:
        parts.append(
            {
                "functionCall": {"name": step["tool"], "args": step["args"]},
                "thoughtSignature": "c2ln",
            }
        )
    cand = {"index": 0, "content": {"role": "model", "parts": parts}}
    if not step.get("cut"):
        cand["finishReason"] = "MAX_TOKENS" if step.get("length") else "STOP"
    r = {
        "candidates": [cand],
        "modelVersion": model,
        "usageMetadata": {
            "promptTokenCount": IN,
            "candidatesTokenCount": OUT,
            "totalTokenCount": IN + OUT,
        },
    }
    return r, [r]


def error_body(api, code):
    msg = f"mock error {code}"
    if api == "anthropic":
        kind = {
            400: "invalid_request_error",
            401: "authentication_error",
            404: "not_found_error",
            429: "rate_limit_error",
            529: "overloaded_error",
        }.get(code, "api_error")
        return {"type": "error", "error": {"type": kind, "message": msg}}
    if api == "gemini":
        kind = {
            400: "INVALID_ARGUMENT",
            401: "UNAUTHENTICATED",
            404: "NOT_FOUND",
            429: "RESOURCE_EXHAUSTED",
            503: "UNAVAILABLE",
        }.get(code, "INTERNAL")
        return {"error": {"code": code, "message": msg, "status": kind}}
    kind = {
        401: "invalid_api_key",
        404: "model_not_found",
        429: "rate_limit_exceeded",
        503: "server_is_overloaded",
    }.get(code, "server_error")
    return {"error": {"message": msg, "type": kind, "code": kind}}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *a):
        pass

    def reply(self, code, obj, headers=None):
        data = json.dumps(obj).encode()
        self.send_response(code)
        for k, v in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **(headers or {}),
        }.items():
            self.send_header(k, str(v))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def do_GET(self):
        self.server.record(self, None, {})
        self.reply(404, {"error": {"message": "not mocked"}})

    do_HEAD = do_GET  # noqa: N815

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        path = self.path.split("?")[0]
        g = re.search(r"/models/([^:]+):(streamG|g)enerateContent$", path)
        api = (
            "gemini"
            if g
            else {"messages": "anthropic", "responses": "responses", "completions": "chat"}.get(
                path.rsplit("/", 1)[-1]
            )
        )
        n, step = self.server.record(self, api, body)
        if not api:
            if path.endswith(("count_tokens", ":countTokens")):
                return self.reply(200, {"input_tokens": IN, "totalTokens": IN})
            return self.reply(404, {"error": {"message": "not mocked"}})
        time.sleep(step.get("delay", 0) + step.get("hang", 0))
        if "until" in step:
            step["until"].wait(120)
        if "hang" in step:
            return None
        if "raw" in step:
            return self.reply(200, step["raw"])
        if "status" in step:
            return self.reply(
                step["status"],
                step.get("body") or error_body(api, step["status"]),
                step.get("headers"),
            )
        whole, events = (
            gemini(step, g[1])
            if g
            else {"anthropic": anthropic, "responses": responses, "chat": chat}[api](step, body, n)
        )
        if not (g[2] == "streamG" if g else body.get("stream")):
            return None if step.get("cut") else self.reply(200, whole)
        if "begun" in step:
            step["begun"].set()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for e in events:
            name = f"event: {e['type']}\n" if api in ("anthropic", "responses") else ""
            self.wfile.write(
                f"{name}data: {e if isinstance(e, str) else json.dumps(e)}\n\n".encode()
            )
        return None


class Mock(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 1024

    def __init__(self, script=None, port=0):
        super().__init__(("127.0.0.1", port), Handler)
        self.script = script or [{"text": "MOCK_ANSWER"}]
        self.requests, self.n, self.lock = [], 0, threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_address[1]}"

    def handle_error(self, request, address):
        if not isinstance(sys.exc_info()[1], ConnectionError):  # a killed client is normal
            super().handle_error(request, address)

    def record(self, h, api, body):
        with self.lock:
            r = {
                "t": time.time(),
                "method": h.command,
                "path": h.path,
                "api": api,
                "body": body,
                "has_key": any(
                    h.headers.get(k) for k in ("authorization", "x-api-key", "x-goog-api-key")
                ),
            }
            self.requests.append(r)
            if not api:
                return self.n, {}
            self.n += 1
            if callable(self.script):
                return self.n, self.script(r)
            return self.n, self.script[min(self.n, len(self.script)) - 1]

    def start(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self
