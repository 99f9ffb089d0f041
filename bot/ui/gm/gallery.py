"""The GM's screens that are pictures: the true map, and a faction's true course."""

from bot.rules.faction import Faction
from bot.rules.game import Game
from bot.ui.gm import pictures
from bot.ui.gm.screen import HOME, short, titled
from bot.ui.markup import bold
from bot.ui.messages import Button, Colour, Embed, Message, Secret, rows_of
from bot.ui.paging import turners


def true_map(game: Game, sheet: int) -> Secret:
    picture = pictures.true_map(game, sheet)
    if picture is None:
        return short(
            game, "The true map", "There are no factions to map yet; `/gm create` makes one.", [HOME]
        )
    text = "Whatever is dashed, the players cannot see. `/map` shows what they can."
    embed = Embed(titled(game, "The true map"), text, Colour.GM, picture.numbered)
    pager = turners(picture.sheet, picture.sheet + 1 < picture.sheets, "truemap")
    return Secret((Message(embed=embed, rows=rows_of([*pager, HOME]), picture=picture),))


def true_course(game: Game, faction: Faction) -> Secret:
    picture = pictures.true_course(game, faction)
    nav = (Button("Back", "card", (faction.id,)), HOME)
    if picture is None:
        return short(
            game, "Course", f"{bold(faction.name)} has not seen a turn yet, so it has no course.", nav
        )
    text = f"{bold(faction.name)}, turn by turn. Hollow bars are what the players could not see."
    embed = Embed(titled(game, "Course"), text, Colour.GM)
    return Secret((Message(embed=embed, rows=(nav,), picture=picture),))
