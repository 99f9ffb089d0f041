"""The board beside the news: a row for each faction that it names, with its track or its stats."""

from collections.abc import Sequence

from bot.rules.text import counted, signed
from bot.ui.pictures import shapes
from bot.ui.pictures.canvas import FAINT, GOLD, INK, MUTED, NIGHT, RIGHT, STEEL, TREND, Canvas, Key, Words
from bot.ui.pictures.lettering import FIGURE, NAME, SMALL, STRONG
from bot.ui.pictures.specs import BoardPicture, BoardRow, Gauge

_NAME_X, _GAUGE_X = 148, 528
_STAT_XS = (_GAUGE_X, 660, 792, 940)  # "Influence" is wider than its pips


def lay_out(canvas: Canvas, picture: BoardPicture) -> tuple[str, list[str]]:
    canvas.heading(picture.title, picture.caption)
    told = [_row(canvas, row) for row in canvas.while_there_is_room(picture.rows)]
    if any(gauge.moved and not gauge.label for row in picture.rows for gauge in row.gauges):
        canvas.legend([Key("marked this turn", lambda x, y: _fresh_box(canvas, x, y, 34, 34))])
    if more := picture.more + len(picture.rows) - len(told):
        told.append(f"The news names {counted(more, 'more faction')}.")
        canvas.remark(told[-1], above=8)
    return f"{picture.title}. {picture.caption}.", told


def _row(canvas: Canvas, row: BoardRow) -> str:
    """Draws it, and returns its alt text."""
    name = canvas.typed(row.badge.name, _GAUGE_X - 20 - _NAME_X)
    note = Words([row.note], STRONG, TREND[row.trend])
    height = max(136 if len(row.gauges) > 1 else 120, name.height + note.height + 24)
    middle = canvas.panel(height) + height // 2
    canvas.badge(row.badge, 80, middle, GOLD if row.badge.status is None else STEEL)
    canvas.block([name, note] if row.gauges else [name], _NAME_X, middle)
    if len(row.gauges) > 1:
        _stats(canvas, row.gauges, middle)
    elif row.gauges:
        _track(canvas, row.gauges[0], middle)
    else:
        canvas.text(row.note, _GAUGE_X, middle, NAME, note.colour)
    return _told(row)


def _track(canvas: Canvas, track: Gauge, y: int) -> None:
    """Ten boxes to a row; a longer track folds into up to four."""
    rows = -(-track.length // 10)
    pitch, high = 41, min(52, 96 // rows)
    for box in range(track.length):
        row, column = divmod(box, 10)
        x, middle = _GAUGE_X + column * pitch + pitch // 2, y + high * (2 * row + 1 - rows) // 2
        if track.value - track.moved <= box < track.value:
            _fresh_box(canvas, x, middle, pitch - 6, high - 5)
        else:
            empty = box >= track.value
            canvas.stamp(shapes.box(pitch - 6, high - 5, empty), x, middle, STEEL)
    canvas.text(f"{track.value}/{track.length}", RIGHT, y, NAME, GOLD if track.moved else INK, "right")


def _fresh_box(canvas: Canvas, x: int, y: int, wide: int, high: int) -> None:
    canvas.stamp(shapes.box(wide, high), x, y, GOLD)
    canvas.stamp(shapes.sign("up", min(20, high - 4)), x, y, NIGHT)


def _stats(canvas: Canvas, stats: Sequence[Gauge], y: int) -> None:
    for x, stat in zip(_STAT_XS, stats, strict=True):
        colour = TREND["up" if stat.moved > 0 else "down"] if stat.moved else INK
        canvas.text(stat.label, x, y - 40, SMALL, MUTED)
        canvas.text(str(stat.value), x, y + 3, FIGURE, colour)
        if stat.moved:
            canvas.stamp(shapes.sign("up" if stat.moved > 0 else "down", 24), x + 52, y + 4, colour)
            canvas.text(str(abs(stat.moved)), x + 68, y + 4, STRONG, colour)
        for pip in range(stat.length):
            shade = (colour if stat.moved else STEEL) if pip < stat.value else FAINT
            canvas.stamp(shapes.box(18, 14), x + 9 + pip * 22, y + 42, shade)


def _told(row: BoardRow) -> str:
    gauges = (
        (f"{gauge.label} {gauge.value}" if gauge.label else f"{gauge.value} of {gauge.length} boxes")
        + (f" ({signed(gauge.moved)})" if gauge.moved else "")
        for gauge in row.gauges
    )
    return f"{row.badge.name}: {', '.join((row.note, *gauges))}."
