"""The players' views that are pictures: the map, and a faction's course."""

from bot.ui.markup import esc
from bot.ui.messages import Ack, Button, Colour, Embed, Public, ack
from bot.ui.paging import turners
from bot.ui.pictures import strips
from bot.ui.player import pictures
from bot.ui.player.sharing import view_of
from bot.visibility.views import CardView, WorldView


def world_map(world: WorldView, sheet: int) -> Public | Ack:
    picture = pictures.world_map(world, sheet)
    if picture is None:
        return ack("You know of no factions yet, so there is nothing to map.")
    text = "`/factions` lists them, and `/faction` tells more of one."
    embed = Embed(f"Map of {esc(world.name)}", text, Colour.TABLE, picture.numbered)
    pager = turners(picture.sheet, picture.sheet + 1 < picture.sheets, "map")
    return view_of(embed, ("map", picture.sheet), pager, picture=picture)


def course(card: CardView) -> Public | Ack:
    faction, picture = card.faction, pictures.course(card)
    back = Button("Back", "faction", (faction.key,))
    if picture is None:
        return ack("No turn has passed since you learned of this faction, so it has no course yet.", back)
    text = strips.summary(card.course, card.numerals, card.status_word)
    embed = Embed(f"The course of {esc(faction.name)}", text, Colour.TABLE)
    return view_of(embed, ("course", faction.key), [back], picture=picture)
