"""Holds each request against Discord's limits. Lengths are in UTF-16 units, the stricter way to count."""

from bot.ui.markup import size

_BUTTON, _TEXT_BOX = 2, 4
_MIB = 1024 * 1024


def overflows(sent):
    """Each measure of a request that is out of its range."""
    measures = {"choices": _choices, "form": _form}.get(sent.kind, _message)(sent)
    for what, value, least, most in measures:
        amount = (
            value if isinstance(value, int) else size(value) if isinstance(value, str) else len(value or ())
        )
        if not least <= amount <= most:
            yield f"{what} is {amount}, not from {least} to {most}"


def _choices(sent):
    yield "choices", sent.body["choices"], 0, 25
    for choice in sent.body["choices"]:
        yield "a choice's name", choice["name"], 1, 100
        yield "a choice's value", len(choice["value"]), 1, 100  # a whole name, whose limit is in characters


def _form(sent):
    yield "a form's title", sent.body["title"], 1, 45
    yield "a form's id", sent.body["custom_id"], 1, 100
    yield "a form's fields", sent.body["components"], 1, 5
    for row in sent.body["components"]:
        yield "a field's label", row["label"], 1, 45
    yield from _controls(sent.controls)


def _message(sent):
    body, embeds, rows = sent.body, sent.body.get("embeds") or (), sent.body.get("components") or ()
    yield "content", body.get("content"), 0, 2000
    yield "embeds", embeds, 0, 10
    texts = []
    for embed in embeds:
        texts += [
            embed.get("title", ""),
            embed.get("description", ""),
            embed.get("footer", {}).get("text", ""),
        ]
        yield "a title", texts[-3], 0, 256
        yield "an embed's text", texts[-2], 0, 4096
        yield "a footer", texts[-1], 0, 2048
        yield "an embed's fields, which are not measured here,", embed.get("fields"), 0, 0
    yield "all embeds' text", "".join(texts), 0, 6000
    yield "rows", rows, 0, 5
    for row in rows:
        items = row["components"]
        yield "a row", items, 1, 5 if all(item["type"] == _BUTTON for item in items) else 1
    yield from _controls(sent.controls)
    yield "files", sent.files, 0, 10
    for data in sent.files:
        yield "a file", data, 1, 10 * _MIB
    for attachment in body.get("attachments") or ():
        yield "alt text", attachment.get("description"), 0, 1024


def _controls(items):
    yield "repeated custom ids", len(items) - len({item["custom_id"] for item in items}), 0, 0
    for item in items:
        yield "a custom id", item["custom_id"], 1, 100
        if item["type"] == _BUTTON:
            yield "a button's label", item["label"], 1, 80
        elif item["type"] == _TEXT_BOX:
            yield "a text box's limit", item["max_length"], 1, 4000
            # As the bot's own limits on texts are, this one is in characters.
            yield f"the text in {item['custom_id']}", len(item.get("value") or ""), 0, item["max_length"]
            yield "a text box's hint", item.get("placeholder"), 0, 100
        else:
            yield "a select's hint", item.get("placeholder"), 0, 150
            yield from _options(item)


def _options(select):
    if (options := select.get("options")) is None:  # a channel picker
        return
    yield "options", options, 1, 25
    yield "repeated option values", len(options) - len({option["value"] for option in options}), 0, 0
    yield "most choices", select["max_values"], 1, len(options)
    yield "options chosen", sum(bool(option.get("default")) for option in options), 0, select["max_values"]
    for option in options:
        yield "an option's label", option["label"], 1, 100
        yield "an option's value", option["value"], 1, 100
        yield "an option's description", option.get("description"), 0, 100
