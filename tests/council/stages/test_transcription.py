"""A model puts a loose file into the contract, and code checks that it kept to the original."""

import pytest

from tests.world import answer

GERMAN = (
    "## Befunde\n### KRITISCH: SQL-Injection in der Anmeldung\n\n### LOW: Tippfehler im Kommentar\n"
)
GRAVE = {
    "severity": "CRITICAL",
    "title": "SQL-Injection in der Anmeldung",
    "original": "KRITISCH: SQL-Injection in der Anmeldung",
}
SMALL = {"severity": "LOW", "title": "Tippfehler", "original": "LOW: Tippfehler im Kommentar"}
PEOPLE = "seats: [{name: ana, runtime: file}, {name: ben, runtime: file}]\n"


@pytest.fixture
def loose(world):
    world.say("transcription", "", answer(findings=[GRAVE, SMALL]))
    world.drop(f"mode: review\n{PEOPLE}", "Review it.")
    world.write("ana.md", GERMAN)
    world.write("ben.md", "Verdict: PASS")
    return world


def test_it_is_paid_once_for_each_text_and_the_file_keeps_its_standing(loose):
    report = loose.run()
    assert (report.verdict, report.doubts) == ("FAIL", ())
    assert (report.seats[0].reading, report.seats[0].runtime) == ("transcribed", "file")
    assert (loose.read("ana.md"), loose.calls("transcription")) == (GERMAN, 1)

    loose.edit("readings/ana.md", "CRITICAL", "HIGH")
    assert (loose.run().verdict, loose.calls("transcription")) == ("CONCERNS", 1)
    loose.write("ana.md", f"{GERMAN}\nDanke.\n")
    assert (loose.run().verdict, loose.calls("transcription")) == ("FAIL", 2)
    loose.write("ana.md", GERMAN)
    assert (loose.run().verdict, loose.calls("transcription")) == ("FAIL", 2)
    loose.write("ana.md", "Verdict: PASS")
    loose.run()
    assert not loose.path("readings/ana.md").exists()


@pytest.mark.parametrize(
    ("said", "named"),
    [
        (answer(findings=[SMALL]), "KRITISCH"),
        (answer(findings=[GRAVE | {"original": "Alles ist gut"}, SMALL]), "Alles ist gut"),
        (answer(findings=[GRAVE, SMALL], veto="Niemals."), "Niemals"),
        (answer(findings=[]), "original"),
    ],
    ids=["dropped", "invented quote", "invented veto", "all dropped"],
)
def test_one_that_strays_gets_a_repair_and_then_the_doubt_stays(loose, said, named):
    loose.say("transcription", "", said)
    report = loose.run()
    assert (report.verdict, report.seats[0].reading) == ("CONCERNS", "loose")
    assert named in loose.prompts("transcription")[1].partition("could not be used")[2]
    assert loose.calls("transcription") == 2


def test_it_softens_no_severity_and_drops_no_verdict(loose):
    loose.write("ana.md", f"Verdict: FAIL\n\n{GERMAN}")
    loose.say("transcription", "", answer(findings=[SMALL], not_findings=[GRAVE["original"]]))
    assert (loose.run().verdict, loose.run().seats[0].stance) == ("CONCERNS", "FAIL")
    loose.write("ana.md", GERMAN.replace("LOW", "HIGH"))
    softened = SMALL | {"original": "Tippfehler im Kommentar"}
    loose.say("transcription", "", answer(findings=[GRAVE, softened]))
    assert loose.run().seats[0].reading == "loose"


def test_a_file_is_sent_to_no_model_that_would_not_get_it_anyway(loose):
    loose.drop(f"mode: review\nchair: clerk\n{PEOPLE}", "Review it.")
    assert (loose.run().verdict, loose.calls()) == ("CONCERNS", 0)


def test_an_unclear_vote_counts_once_transcribed_and_its_veto_stays(world):
    world.say("transcription", "", answer(position="oppose", original="Ich bin dagegen."))
    world.drop(PEOPLE)
    world.write("ana.md", "Ich bin dagegen.")
    world.write("ben.md", "Position: Support")
    world.write("legal.md", "Position: Ich bin dagegen.\nVeto: Es verletzt die DSGVO.")
    report = world.run()
    assert (report.decision.outcome, report.veto.standing) == ("reject", True)


def test_a_file_that_holds_no_answer_is_no_doubt_once_a_model_says_so(world):
    world.say("transcription", "", answer(unable="It is a list of links."))
    world.drop()
    world.write("links.md", "See the wiki, and the runbook.")
    assert (world.run().headline, world.calls("transcription")) == ("Adopt", 1)


def test_saving_again_and_again_buys_only_so_many(world):
    world.say("transcription", "", answer(unable="It is not finished."))
    world.drop(PEOPLE)
    for number in range(8):
        world.write("ana.md", f"Ich denke {number}")
        assert world.run().status == "waiting"
    assert world.calls() == 4
