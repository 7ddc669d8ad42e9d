from parlour.core.feature import Feature
from tests.nim.game import HungryNim, Nim
from tests.support.servers import Server, ok, refusal


def test_a_game_plays_on_by_the_rules_that_it_began_with(tmp_path):
    with Server(tmp_path, [Feature("tests.nim", Nim())]) as server:
        player = server.player()
        begun = player.start("nim")
        old = player.move(begun, take=2)
        server.features = [Feature("tests.nim", HungryNim())]
        server.restart()
        assert player.see(old) == old
        old = player.move(player.move(old, take=1), stop=True)
        replay = ok(player.get(f"/api/games/{old['id']}/replay"))
        assert [begun["wafers"] - view["wafers"] for view in replay[:3]] == [0, 2, 3]

        new = player.start("nim")
        assert player.move(new, take=2)["wafers"] == new["wafers"] - 3
        server.features = [Feature("tests.nim", Nim())]
        server.restart()
        assert "newer Parlour" in refusal(player.get(f"/api/games/{new['id']}"), 422)
