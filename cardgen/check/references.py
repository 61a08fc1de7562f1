"""Card fields that refer to other cards, such as a recipe."""

from collections import Counter

from cardgen.model.game import Game
from cardgen.model.values import names_in
from cardgen.runtime.diagnostics import CardgenError, Choices, Report, did_you_mean
from cardgen.runtime.messages import msg


def check_references(game: Game, report: Report) -> None:
    cards = {card.id: card for card in game.cards}
    for reference in game.references:
        field, tag = reference.field, reference.tag
        holders = [card for card in game.cards if field in card.fields]
        if not holders:
            hint = did_you_mean(field, {name: None for card in game.cards for name in card.fields})
            report.error("reference", msg("no card has the field '{field}'", field=field), hint, reference.place)
        allowed = Choices(card.id for card in (game.tagged(tag) if tag else game.cards))
        for card in holders:
            value = card.fields[field]
            if isinstance(value, CardgenError):
                report.add(value.diagnostics)
                continue
            for name, amount in Counter(names_in(value)).items():
                if name not in cards:
                    message = msg("`{field}` names '{name}', and there is no such card")
                    hint = allowed.hint(name)
                elif tag and tag not in cards[name].tags:
                    message = msg("`{field}` names '{name}', which lacks the tag '{tag}'", tag=tag)
                    hint = allowed.hint(name)
                elif amount > cards[name].count:
                    message = msg("`{field}` needs {amount} of '{name}', but the pack holds {held}")
                    message = message.given(amount=amount, held=cards[name].count)
                    hint = msg("raise the `count` of '{name}' ({place})", name=name, place=cards[name].place)
                else:
                    continue
                message = message.given(field=field, name=name)
                report.error("reference", message, hint, card.places.get(field, card.place), card.id)
