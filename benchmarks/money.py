"""How the likely cost and the most compare with the bill.

The provider counts tokens in the request that it is really sent, by a rule of its own that splits
text much as a tokeniser does. It keeps the bill itself, and obeys `max_tokens`. Its answers are
written to a set length, or are those of tests/replays. Each case runs on an empty ledger, and then
after a council of the same model on another question. The dollar limits are out of the way.

The table of depths has requests that name no seats, so they are framed, and a project of 48 kB.
It is billed with no cache, and with one that works as Anthropic documents and does not expire.
"""

import json
import re
import tempfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks import rig
from councild.client import preview
from tests import mock_models
from tests.world import World

REPLAYS = Path(__file__).parent.parent / "tests/replays"
PRICE = {"input": 3, "output": 15}
AMPLE = {"session_usd": 1000, "daily_usd": 10_000}
SEATS = ["security", "performance", "operations", "cost", "product", "data", "devils-advocate"]
DEPTHS = {"quick": 3, "standard": 5, "deep": 7}  # Seats.
LEAST_CACHED = 1024  # Tokens.
_TOKEN = re.compile(r" ?[A-Za-z]{1,8}| ?\d{1,3}| ?[^\sA-Za-z\d]{1,2}|\s+")


def tokens(text):
    return len(_TOKEN.findall(text))


def prose(length):
    answers = rig.recorded("decision-rewrite")["answers"]["opinion"].values()
    said = " ".join(json.loads(texts[0])["analysis"] for texts in answers)
    return "".join(_TOKEN.findall(said * 40)[:length])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        speak = self.server.messages if "/messages" in self.path else self.server.chat
        reply = speak(body)
        self.send_response(200)
        kind = "text/event-stream" if body.get("stream") else "application/json"
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write(reply.encode())

    def log_message(self, *arguments):
        pass


class Provider(ThreadingHTTPServer):
    """Two APIs. `answer(stage, seat, prompt)` gives the text, after `thinking` tokens."""

    request_queue_size = 64

    def __init__(self, answer, thinking):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.thinking, self.charges, self.cache = answer, thinking, [], set()

    def _complete(self, body, prompt, billed):
        """The text, its tokens, and whether it was cut off. The prompt costs `billed` tokens."""
        stage, seat = re.findall(r"# Your task: (\w+)\s+Your seat: ([^.\n]*)", prompt)[-1]
        text = self.answer(stage, seat.lower(), prompt)
        wanted = self.thinking + tokens(text)
        written = min(wanted, body.get("max_completion_tokens") or body.get("max_tokens") or wanted)
        self.charges.append((billed * PRICE["input"] + written * PRICE["output"]) / 1e6)
        return text if written == wanted else text[:20], written, written < wanted

    def chat(self, body):
        """OpenAI's chat API, with no cache."""
        prompt = "\n".join(str(message["content"]) for message in body["messages"])
        read = tokens(prompt + json.dumps(body.get("tools", "")))
        text, written, is_cut = self._complete(body, prompt, read)
        said, reason = {"role": "assistant", "content": text}, "length" if is_cut else "stop"
        part, kind = ("delta", ".chunk") if body.get("stream") else ("message", "")
        reply = json.dumps({
            "id": "1", "object": f"chat.completion{kind}", "created": 1, "model": body["model"],
            "choices": [{"index": 0, part: said, "finish_reason": reason}],
            "usage": {
                "prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written
            },
        })  # fmt: skip
        return f"data: {reply}\n\ndata: [DONE]\n\n" if body.get("stream") else reply

    def messages(self, body):
        """Anthropic's API. The tools and the text up to the mark are cached together."""
        blocks, tools = body["messages"][0]["content"], json.dumps(body.get("tools", ""))
        prompt = "".join(block["text"] for block in blocks)
        prefix = tools + blocks[0]["text"] if "cache_control" in blocks[0] else ""
        cached = tokens(prefix) if tokens(prefix) >= LEAST_CACHED else 0
        fresh = tokens(tools + prompt) - cached
        kind, rate = ("read", 0.1) if prefix in self.cache else ("creation", 1.25)
        text, written, is_cut = self._complete(body, prompt, fresh + rate * cached)
        self.cache.add(prefix)
        usage = {"input_tokens": fresh, "output_tokens": written}
        usage[f"cache_{kind}_input_tokens"] = cached
        _, events = mock_models.anthropic({"text": text, "length": is_cut, "usage": usage}, body, 1)
        return "".join(f"event: {each['type']}\ndata: {json.dumps(each)}\n\n" for each in events)


@contextmanager
def provider(world, answer, thinking=0, limits=AMPLE, caches=False):
    with Provider(answer, thinking) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        runtime = world.api("house", base_url=f"{url}/v1", price=PRICE)
        if caches:
            runtime |= {"model": "anthropic:house", "base_url": url}
        world.configure(runtimes={"a": runtime}, limits=limits)
        try:
            yield server
        finally:
            server.shutdown()


def written(length, mode="decision", split=False):
    """Answers of about `length` tokens. A split goes on to every limit, and nobody moves."""
    text, turns = prose(length - 40), iter(range(10**6))

    def answer(stage, seat, prompt):
        if stage == "frame":
            wanted = [{"name": name, "role": prose(30)} for name in SEATS]
            return json.dumps({"restated": "What is asked?", "specialists": wanted})
        against = split and any(name in seat for name in ("security", "cost", "devil"))
        fields = {"summary": "Here is my view.", "analysis": text}
        if stage in ("opinion", "revision"):
            fields["evidence"] = [f"source {next(turns)}"]
            if mode == "decision":
                fields["position"] = "oppose" if against else "support"
            else:
                fields["verdict"] = "FAIL" if against else "PASS"
        if stage == "opinion" and split and "Your earlier answer" not in prompt:
            del fields["evidence"]
        if stage == "review" and split:
            fields["specialists"] = [{"name": "legal"}]
        if stage == "opinion" and mode == "review":
            severity = "HIGH" if against else "LOW"
            fields["findings"] = [{"severity": severity, "title": f"A defect that {seat} sees"}]
        points = re.findall(r'"point": "(p\w{6})"', prompt)
        if stage == "examination":
            fields["gradings"] = [{"point": point, "likelihood": 6} for point in points]
        if stage == "review" and split and not against and mode == "review":
            doubt = {"stance": "challenge", "reason": "A guard.", "mechanism": "does-not-apply"}
            fields["responses"] = [{"point": point} | doubt for point in points]
        return json.dumps(fields)

    return answer


def convene(world, server, name):
    """The dry run's report, the real one, and the provider's bill."""
    with world.services() as services:
        quoted = preview.dry_run(services, world.address(name), approved=True)
    server.charges.clear()
    return quoted, world.run(name), sum(server.charges)


def ask(world, name, mode="decision", depth="standard", seats=3, more=""):
    front = f"mode: {mode}\ndepth: {depth}\n" + f"seats: {SEATS[:seats]}\n" * bool(seats) + more
    question = "Should sessions move to Redis?" if mode == "decision" else "Review the project."
    world.drop(front, question, name)


@contextmanager
def _world():
    with tempfile.TemporaryDirectory() as root:
        world = World(Path(root))
        try:
            yield world
        finally:
            world.mock.shutdown()


def _show(label, quoted, report, bill, split=False):
    assert report.status == "decided", report.reason
    likely = (quoted.estimate_if_split if split else quoted.estimate).usd
    error = likely / bill - 1
    value = f"${likely:.3f} for ${bill:.3f} ({error:+.0%}), most ${quoted.most_usd:.2f}"
    met = bill <= quoted.most_usd and (split or abs(error) <= 0.15)
    rig.row(label, value, "under the most" if split else "within 15%", met)


def _written_case(mode, depth, seats, length, thinking, split):
    with _world() as world, provider(world, written(length, mode, split), thinking) as server:
        sources = sorted((Path(__file__).parent.parent / "councild/council").rglob("*.py"))
        for file in sources[:4]:
            world.source(file.name, file.read_text())
        label = f"{mode}, {depth}, {seats} seats, {length}+{thinking}" + ", split" * split
        ask(world, "first", mode, depth, seats)
        _show(label, *convene(world, server, "first"), split)
        for file in sources[4:16]:
            world.source(file.name, file.read_text())
        ask(world, "next", mode, depth, 3 if depth == "quick" else 10 - seats)
        _show("  with history, on other seats and files", *convene(world, server, "next"), split)


def at_depth(world, mode, depth, *, caches):
    """A council of the depth's full size, on the source of Python's `json` package."""
    for file in Path(json.__file__).parent.glob("*.py"):
        world.source(file.name, file.read_text())
    with provider(world, written(2000, mode), caches=caches) as server:
        ask(world, "s", mode, depth, seats=0, more=f"members: {DEPTHS[depth]}\n")
        return convene(world, server, "s")


def _depths():
    for caches in (False, True):
        rig.heading(f"Each depth, with {'a' if caches else 'no'} cache")
        for mode in ("review", "decision"):
            for depth in DEPTHS:
                with _world() as world:
                    quoted, report, bill = at_depth(world, mode, depth, caches=caches)
                _show(f"{mode}, {depth}: {report.cost.calls} calls", quoted, report, bill)


def _replay(world, name):
    record = rig.recorded(name)
    for path, text in record["files"].items():
        world.source(path.replace(".council/s/", f".council/{name}/"), text)

    def answer(stage, seat, _):
        """A call that the recording lacks gets the shortest answer that counts."""
        recorded = (texts for who, texts in record["answers"].get(stage, {}).items() if who in seat)
        texts = next(recorded, ['{"summary": "I have nothing to add."}'])
        return texts.pop(0) if len(texts) > 1 else texts[0]

    with provider(world, answer) as server:
        return convene(world, server, name)


def main():
    parser = rig.parser(__doc__)
    parser.add_argument("--depths", action="store_true", help="print only the table of depths")
    options = parser.parse_args()
    _depths()
    if options.depths:
        return
    rig.heading("Answers of a set length + thinking, in tokens")
    for mode in ("decision", "review"):
        for depth, seats in DEPTHS.items():
            _written_case(mode, depth, seats, 2000, 0, False)
        _written_case(mode, "standard", 3, 700, 0, False)
        _written_case(mode, "standard", 3, 1500, 9000, False)
    _written_case("decision", "deep", 7, 2000, 0, True)
    _written_case("decision", "standard", 3, 1500, 9000, True)
    _written_case("review", "deep", 7, 2000, 0, True)
    rig.heading("A real model's answers, with no history and then with that of all the others")
    names = [path.stem for path in sorted(REPLAYS.glob("*.yaml"))]
    for name in names:
        with _world() as world:
            _show(name, *_replay(world, name))
        with _world() as world, _world() as other:
            other.home = world.home
            for earlier in sorted({*names} - {name}):
                _replay(other, earlier)
            _show("  with history", *_replay(world, name))


if __name__ == "__main__":
    main()
