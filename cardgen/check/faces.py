"""A face or a figure, with every check on what can be seen of it."""

from collections.abc import Hashable

from cardgen.check.bleed import check_bleed
from cardgen.check.ground import differs
from cardgen.check.marks import flat
from cardgen.check.reading import check_reading, suits_any_words
from cardgen.check.scene import Finding, FlatScene, Scenes, as_warnings
from cardgen.check.showing import check_pictures, check_repeats
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.model.frame import WHITE, Drawing, Frame, Group, Side, Text
from cardgen.model.game import Card, Named
from cardgen.model.units import Box
from cardgen.runtime.diagnostics import Diagnostic
from cardgen.runtime.messages import msg
from cardgen.template.elements import Element

_BLANK = {"front": msg("its front is blank"), "back": msg("its back is blank")}
# In mm. A figure's ornament may stand out into the margin, but further than this it meets the text or the paper's edge.
_OVERHANG = 5


def checked_face(materials: Materials, card: Card, side: Side, known: Scenes) -> Drawing | None:
    """As `draw_face`, with what these checks find among its diagnostics."""
    drawing = draw_face(materials, card, side)
    # With a faulty element left out, the rest would only mislead.
    if drawing is None or drawing.failed:
        return drawing
    frame, shape = drawing.frame, materials.game.deck_of(card).shape
    design = _design_of(frame, shape)
    if known.sound.get(design):
        return drawing
    findings, scene = known.recall(_examined, known, frame, id(frame), shape)
    # It is worth asking only of a design that comes again.
    known.sound[design] = frame if design in known.sound and not findings and suits_any_words(scene) else None
    warnings = as_warnings(findings, card)
    # One ink drops the background, and has a check of its own. Any other warning says better why it is blank.
    if not materials.edition.mono and not drawing.diagnostics and not any(mark.is_text for mark in scene.marks):
        name = card.back if side == "back" and card.back else card.front
        template = materials.templates.get(*name)
        is_bare = is_blank(scene) or (side == "front" and _is_only_its_frame(template, scene))
        if is_bare and "blank" not in template.fixed["allow"]:
            hint = msg("nothing in '{template}' draws for this card; if that is meant, write `allow: [blank]` in it")
            found = Diagnostic("blank", _BLANK[side], hint.given(template=name.name), template.place, "warning")
            warnings.append(card.blamed(found))
    return drawing._replace(diagnostics=(*drawing.diagnostics, *warnings)) if warnings else drawing


def _design_of(frame: Frame, shape: str) -> Hashable:
    """Equal for faces that differ only in the words of plain texts."""
    parts: list[Hashable] = [shape, frame.size, frame.background]
    for item in frame.items:
        if type(item) is Group and (origin := item.origin) and origin.traits.words and not origin.counted:
            looks = [(run.colour, run.halo, run.size) for run in item.items if type(run) is Text]
            if origin.box and len(looks) == len(item.items):
                parts.append((origin.box, item[1:4], frozenset(looks)))
                continue
        parts.append(id(item))
    return tuple(parts)


def _examined(known: Scenes, frame: Frame, _identity: int, shape: str) -> tuple[list[Finding], FlatScene]:
    """Once for a back that many cards share. Frames that are only equal may have been typed in different places."""
    scene = known.of(frame)
    findings = [*check_reading(scene), *check_pictures(scene), *check_repeats(scene, shape)]
    # Pips that run off the card need no advice to run further.
    faulty = {found.mark.origin.place for found in findings}
    findings += [found for found in check_bleed(scene, shape) if found.mark.origin.place not in faulty]
    return findings, scene


def is_blank(scene: FlatScene) -> bool:
    paper = flat(scene.frame.background or WHITE)
    if paper is None or differs(paper, WHITE) or any(mark.is_text for mark in scene.marks):
        return False
    layers = (layer for mark in reversed(scene.marks) for layer in mark.layers(scene.frame.box))
    return not any(layer.opacity > 0.02 and (not layer.colour or differs(layer.colour, WHITE)) for layer in layers)


def _is_only_its_frame(template: Element, scene: FlatScene) -> bool:
    """Whether a face has just the shapes that every card gets, while the template has more for other cards."""

    def is_same_on_all(element: Element) -> bool:
        return all(setting.is_shared for setting in (*element.varying, *element.names))

    if any(mark.origin.traits.content for mark in scene.marks) or not is_same_on_all(template):
        return False
    places = {one.place for one in template.children if not one.control and not one.children and is_same_on_all(one)}
    return len(places) < len(template.children) and all(mark.origin.place in places for mark in scene.marks)


def check_panel(materials: Materials, name: Named, frame: Frame, notch: Box | None) -> list[Diagnostic]:
    """A panel of a box. Only the front has a `notch`, and only the front may not be blank."""
    scene = Scenes().of(frame)
    findings = [*check_reading(scene, alone=True), *check_bleed(scene, "card")]
    if notch is None:
        return as_warnings(findings)
    for mark in scene.marks:
        if mark.is_text and mark.layers(notch):
            hint = msg("keep text 6 mm below the middle of the front's top edge")
            findings.append(Finding("covered", msg("the thumb notch cuts into this text"), hint, mark))
    warnings, template = as_warnings(findings), materials.templates.get(*name)
    if not materials.edition.mono and is_blank(scene) and "blank" not in template.fixed["allow"]:
        hint = msg("draw something under `if: panel == 'front'`, or write `allow: [blank]`")
        warnings.append(Diagnostic("blank", msg("the front of the box is blank"), hint, template.place, "warning"))
    return warnings


def check_figure(frame: Frame) -> list[Diagnostic]:
    scene, room = Scenes().of(frame), frame.box.grown(_OVERHANG)
    findings = list(check_reading(scene, alone=True))
    # A figure with a background is cut to its own edge.
    for mark in () if frame.background else scene.marks:
        if not room.holds(mark.box) and not mark.setting.clips and not mark.is_text:
            message = msg("this {kind} runs outside its figure", kind=mark.origin.kind)
            findings.append(Finding("stray", message, msg("move it, or enlarge the figure's `size`"), mark))
    return as_warnings(findings)
