"""Games played to their end, to be sent."""

from datetime import UTC, datetime

from tests.core.app.households import Browser

NOON = datetime(2027, 3, 28, 12, tzinfo=UTC)


class Friend(Browser):
    def start(self, game, **options):
        return self.must("start", game=game, options=options)

    def move(self, view, *actions):
        for action in actions:
            self.site.clock.advance(1.7)
            view = self.must("move", id=view["id"], turn=view["turn"], action=action)
        return view

    def crack(self, view, *misses):
        return self.move(view, *({"guess": row} for row in (*misses, self.code_of(view))))

    def clear(self, view):
        paths = self.run(self.app.games.load(view["id"])).state.dealt.solution
        return self.move(view, *({"path": path.split()} for path in paths))

    def win(self, view):
        return self.crack(view) if view["game"] == "icecream" else self.clear(view)

    def link(self, *views, name="Ola", **more):
        return self.must("make_link", name=name, games=[v["id"] for v in views], **more)["link"]

    def offer(self, game, seal=None, **options):
        return self.must("offer_link", name="Ola", game=game, options=options, seal=seal)["link"]

    def accept(self, link):
        return self.must("accept_challenge", link=link)

    def scores(self, link):
        [result] = self("read_links", text=link)["results"]
        return [game["score"] for game in result["games"]]
