"""How the likely cost and the most compare with the bill.

The provider counts tokens in the request that it is really sent, by a rule of its own that splits
text much as a tokeniser does. It keeps the bill itself, and obeys `max_tokens`. Its answers are
written to a set length, or are those of tests/replays. Each case runs on an empty ledger, and then
after a council of the same model on another question. The dollar limits are out of the way.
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
from tests.world import World

REPLAYS = Path(__file__).parent.parent / "tests/replays"
PRICE = {"input": 3, "output": 15}
AMPLE = {"session_usd": 1000, "daily_usd": 10_000}
SEATS = ["security", "performance", "operations", "cost", "product", "data", "devils-advocate"]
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
        reply, kind = json.dumps(self.server.complete(body)), "application/json"
        if body.get("stream"):
            reply, kind = f"data: {reply}\n\ndata: [DONE]\n\n", "text/event-stream"
        self.send_response(200)
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write(reply.encode())

    def log_message(self, *arguments):
        pass


class Provider(ThreadingHTTPServer):
    """OpenAI's chat API. `answer(stage, seat, prompt)` gives the text, after `thinking` tokens."""

    request_queue_size = 64

    def __init__(self, answer, thinking):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.thinking, self.charges = answer, thinking, []

    def complete(self, body):
        prompt = "\n".join(str(message["content"]) for message in body["messages"])
        stage, seat = re.findall(r"# Your task: (\w+)\s+Your seat: ([^.\n]*)", prompt)[-1]
        text = self.answer(stage, seat.lower(), prompt)
        read = tokens(prompt + json.dumps(body.get("tools", "")))
        wanted = self.thinking + tokens(text)
        written = min(wanted, body.get("max_completion_tokens") or body.get("max_tokens") or wanted)
        self.charges.append((read * PRICE["input"] + written * PRICE["output"]) / 1e6)
        said = {"role": "assistant", "content": text if written == wanted else text[:20]}
        reason = "stop" if written == wanted else "length"
        part, kind = ("delta", ".chunk") if body.get("stream") else ("message", "")
        return {
            "id": "1", "object": f"chat.completion{kind}", "created": 1, "model": body["model"],
            "choices": [{"index": 0, part: said, "finish_reason": reason}],
            "usage": {
                "prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written
            },
        }  # fmt: skip


@contextmanager
def provider(world, answer, thinking=0, limits=AMPLE):
    with Provider(answer, thinking) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        runtime = world.api("house", base_url=url, price=PRICE)
        world.configure(runtimes={"a": runtime}, limits=limits)
        try:
            yield server
        finally:
            server.shutdown()


def written(length, mode="decision", split=False):
    """Answers of about `length` tokens. A split goes on to every limit, and nobody moves."""
    text, turns = prose(length - 40), iter(range(10**6))

    def answer(stage, seat, prompt):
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
        if stage == "opinion" and against and mode == "review":
            fields["findings"] = [{"severity": "HIGH", "title": f"A defect that {seat} sees"}]
        if stage == "review" and split and not against and mode == "review":
            points = re.findall(r'"point": "(p\w{6})"', prompt)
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
    front = f"mode: {mode}\ndepth: {depth}\nseats: {SEATS[:seats]}\n{more}"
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


def _replay(world, name):
    record = rig.recorded(name)
    for path, text in record["files"].items():
        world.source(path.replace(".council/s/", f".council/{name}/"), text)

    def answer(stage, seat, _):
        texts = next(texts for who, texts in record["answers"][stage].items() if who in seat)
        return texts.pop(0) if len(texts) > 1 else texts[0]

    with provider(world, answer) as server:
        return convene(world, server, name)


def main():
    rig.parser(__doc__).parse_args()
    rig.heading("Answers of a set length + thinking, in tokens")
    for mode in ("decision", "review"):
        for depth, seats in (("quick", 3), ("standard", 5), ("deep", 7)):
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
