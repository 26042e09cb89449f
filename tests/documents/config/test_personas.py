from councild.documents.config import personas
from councild.model.base import RESERVED, slug
from councild.model.request import Persona


def test_every_shipped_persona_is_complete_and_its_title_can_name_a_file():
    shipped = personas.load().values()
    assert len({persona.title for persona in shipped}) == 23
    for persona in shipped:
        assert persona.lens and persona.focus and persona.triggers
        assert slug(persona.title) not in RESERVED


def test_only_the_guarding_personas_may_veto():
    vetoing = {name for name, persona in personas.load().items() if persona.veto}
    assert vetoing == {"verifier", "red-team", "security", "legal", "finance", "medical"}


def test_a_users_personas_extend_or_replace_without_touching_the_shipped_ones():
    extra = [Persona(name="security", title="Guard"), Persona(name="chef", title="Chef")]
    loaded = personas.load(extra)
    assert [loaded["security"], loaded["chef"]] == extra
    assert personas.load()["security"].title == "Security Analyst"
