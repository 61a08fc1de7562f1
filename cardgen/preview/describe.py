"""Games, proofs and faults as the page's JSON."""

from collections.abc import Iterable
from pathlib import Path

from cardgen.model.diagnostics import Diagnostic
from cardgen.model.game import Card, Game
from cardgen.model.units import BLEED, SAFE
from cardgen.model.values import Translated
from cardgen.preview.proof import Proof
from cardgen.template.scope import theme_names
from cardgen.text.markup import unmarked

Json = dict[str, object]


def words(value: object, language: str) -> str:
    """In the page's language where the game has it, and without markup."""
    if isinstance(value, Translated):
        value = value.by_language.get(language) or next(iter(value.by_language.values()), "")
    return unmarked(str(value))


def game_json(game: Game | None, folder: Path, language: str) -> Json:
    if game is None:
        return {"title": folder.name, "themes": [], "languages": [], "rules": []}
    rules = [
        {
            "id": rule.id,
            "name": words(rule.name, language) or rule.id,
            "players": [rule.players[0], rule.players[-1]],
            "packs": rule.packs,
        }
        for rule in game.rules
    ]
    title = words(game.title, language)
    return {"title": title, "themes": theme_names(game), "languages": game.languages, "rules": rules}


def cards_json(proof: Proof) -> Json:
    cards = [
        {
            "id": card.id,
            "name": words(card.fields.get("name", ""), proof.edition.lang or "")[:80],
            "count": card.count,
            "tags": card.tags,
            "front": front.name,
            "back": back and back.name,
            "stale": stale,
        }
        for card, front, back, stale in proof.cards.values()
    ]
    size = next((shown.front.frame.size for shown in proof.cards.values()), None)
    needs = [need.as_json() for need in proof.deck.needs] if proof.deck else []
    return {"cards": cards, "size": size, "bleed": BLEED, "safe": SAFE, "needs": needs, "faults": faults_json(proof)}


def files_json(proof: Proof) -> Json:
    files = [
        {"name": name, "stale": stale, "pages": [{"plate": page.name, "size": page.frame.size} for page in pages]}
        for name, (pages, stale) in proof.files().items()
    ]
    return {"files": files, "faults": faults_json(proof)}


def faults_json(proof: Proof) -> list[Json]:
    """Errors come first. One fault on many cards is told once, with their ids."""
    cards = [shown.card for shown in proof.cards.values()]
    typed = {place[:3]: card.id for card in reversed(cards) for place in (card.place, *card.places.values())}
    explained = {found.card for found in proof.diagnostics if found.severity == "error"}
    faulty = proof.deck.faulty if proof.deck else set()
    unexplained = [card for card in cards if card.id in faulty and card.id not in explained]
    templates = {name for card in cards for name in _template_files(card)}
    same: dict[tuple[object, ...], tuple[Diagnostic, list[str]]] = {}
    for found in sorted(proof.diagnostics, key=lambda found: found.severity != "error"):
        _, names = same.setdefault((found.place, found.message, found.severity), (found, []))
        if name := found.card or typed.get(found.place[:3]):
            names.append(name)
        elif found.severity == "error":
            # A template is read once for all its cards, so its faults name none of them.
            shared = found.file.startswith("templates/") and found.file not in templates
            names += [card.id for card in unexplained if shared or _from_template(found, card)]
    return [found.as_json() | {"cards": list(dict.fromkeys(names))} for found, names in same.values()]


def _template_files(card: Card) -> Iterable[str]:
    return (f"templates/{side.name}.yaml" for side in (card.front, card.back) if side)


def _from_template(found: Diagnostic, card: Card) -> bool:
    return found.file in _template_files(card) or any(
        found.place == side.place for side in (card.front, card.back) if side
    )
