"""A revision names what changed since the one before."""

from councild.client import steering

VETO = "Position: oppose\n\n## Veto\nIt loses data."


def test_a_veto_and_a_doubt_are_named_as_they_come_and_go(world):
    world.drop("runtime: file\nchair: clerk\nseats: [{name: ann, veto: true}, bo, cy]\n")
    for seat in ("ann", "bo", "cy"):
        world.write(f"{seat}.md", "Position: support")
    world.run()
    world.write("ann.md", VETO)
    assert "ann cast a veto: It loses data." in world.run().changes
    overridden = world.steer(steering.override_veto, "It is test data.")
    assert overridden.changes == ("The veto was overridden: It is test data.",)

    world.write("ann.md", "Position: support")
    world.write("bo copy.md", VETO)
    doubted = world.run()
    assert "The veto by ann no longer stands." in doubted.changes
    assert any(x.startswith("A doubt arose: ") and "bo copy.md" in x for x in doubted.changes)
    world.path("bo copy.md").unlink()
    assert world.run().changes[0].startswith("A doubt was settled: ")
