"""A face or a figure, with every check on what can be seen of it."""

from collections.abc import Iterator, Sequence

from cardgen.check.bleed import check_bleed
from cardgen.check.contrast import differs
from cardgen.check.marks import Finding, Mark, as_warnings, flat
from cardgen.check.pictures import check_pictures
from cardgen.check.reading import check_reading, suits_any_words
from cardgen.check.repeats import check_repeats
from cardgen.check.scene import FlatScene, Scenes, design_of
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.model.frame import WHITE, Drawing, Frame, Side
from cardgen.model.game import Card, Named
from cardgen.model.units import Box
from cardgen.runtime.diagnostics import Diagnostic
from cardgen.runtime.messages import msg
from cardgen.template.elements import Element, Setting

_BLANK = {"front": msg("its front is blank"), "back": msg("its back is blank")}
# In mm. A figure's ornament may stand out into the margin, but further than this it meets the text or the paper's edge.
_OVERHANG = 5


def checked_face(materials: Materials, card: Card, side: Side, known: Scenes | None = None) -> Drawing | None:
    """As `draw_face`, with what these checks find among its diagnostics. For many cards, pass one `known`."""
    drawing = draw_face(materials, card, side)
    # With a faulty element left out, the rest would only mislead.
    if drawing is None or drawing.failed:
        return drawing
    known, frame = known or Scenes(), drawing.frame
    shape = materials.game.deck_of(card).shape
    design = shape, design_of(frame)
    if known.sound.get(design):
        return drawing
    findings, scene = known.recall(_examined, known, frame, id(frame), shape)
    # It is worth asking only of a design that comes again.
    is_sound = design in known.sound and not findings and suits_any_words(scene)
    known.sound[design] = frame if is_sound else None
    warnings = as_warnings(findings, card)
    blank = is_blank(frame, scene.marks)
    if not blank and side == "front" and all(mark.is_shape for mark in scene.marks):
        blank = _is_only_its_frame(materials.templates.get(*card.front), scene.marks)
    # One ink drops the background, and has a check of its own. Any other warning says better why it is blank.
    if blank and not materials.edition.mono and not drawing.diagnostics:
        warnings += _blank(materials, card, side)
    if not warnings:
        return drawing
    return drawing._replace(diagnostics=(*drawing.diagnostics, *warnings))


def _examined(known: Scenes, frame: Frame, _identity: int, shape: str) -> tuple[list[Finding], FlatScene]:
    """Once for a back that many cards share. Frames that are only equal may have been typed in different places."""
    scene = known.of(frame)
    findings = [*check_reading(scene), *check_pictures(scene), *check_repeats(scene, shape)]
    # Pips that run off the card need no advice to run further.
    faulty = {found.mark.origin.place for found in findings}
    findings += [found for found in check_bleed(scene, shape) if found.mark.origin.place not in faulty]
    return findings, scene


def check_panel(materials: Materials, name: Named, frame: Frame, notch: Box | None) -> list[Diagnostic]:
    """A panel of a box. Only the front has a `notch`, and only the front may not be blank."""
    scene = Scenes().of(frame)
    marks = scene.marks
    warnings = as_warnings([*check_reading(scene), *check_bleed(scene, "card")])
    if notch is None:
        return warnings
    warnings += as_warnings(_check_notch(marks, notch))
    template = materials.templates.get(*name)
    if not materials.edition.mono and is_blank(frame, marks) and "blank" not in template.fixed["allow"]:
        hint = msg("draw something under `if: panel == 'front'`, or write `allow: [blank]`")
        warnings.append(Diagnostic("blank", msg("the front of the box is blank"), hint, template.place, "warning"))
    return warnings


def check_figure(frame: Frame) -> list[Diagnostic]:
    scene = Scenes().of(frame)
    return as_warnings([*check_reading(scene), *_check_overhang(frame, scene.marks)])


def is_blank(frame: Frame, marks: Sequence[Mark]) -> bool:
    paper = flat(frame.background or WHITE)
    if paper is None or differs(paper, WHITE):
        return False
    for mark in reversed(marks):
        if mark.is_text:
            return False
        for layer in mark.layers(frame.box):
            if layer.opacity > 0.02 and (layer.colour is None or differs(layer.colour, WHITE)):
                return False
    return True


def _is_only_its_frame(template: Element, marks: Sequence[Mark]) -> bool:
    """Whether a face has just the shapes that every card gets, while the template has more for other cards."""
    if any(_reads_card(setting) for setting in (*template.varying, *template.names)):
        return False
    fixed = [child for child in template.children if not child.control and not child.children]
    places = {child.place for child in fixed if not any(map(_reads_card, (*child.varying, *child.names)))}
    return len(places) < len(template.children) and all(mark.origin.place in places for mark in marks)


def _reads_card(setting: Setting) -> bool:
    return not setting.is_shared


def _blank(materials: Materials, card: Card, side: Side) -> list[Diagnostic]:
    name = card.front if side == "front" else card.back
    assert name
    template = materials.templates.get(*name)
    if "blank" in template.fixed["allow"]:
        return []
    hint = msg("nothing in '{template}' draws for this card; if that is meant, write `allow: [blank]` in it")
    found = Diagnostic("blank", _BLANK[side], hint.given(template=name.name), template.place, "warning")
    return [card.blamed(found)]


def _check_notch(marks: Sequence[Mark], notch: Box) -> Iterator[Finding]:
    for mark in marks:
        if mark.is_text and mark.touches(notch):
            hint = msg("keep text 6 mm below the middle of the front's top edge")
            yield Finding("covered", msg("the thumb notch cuts into this text"), hint, mark)


def _check_overhang(frame: Frame, marks: Sequence[Mark]) -> Iterator[Finding]:
    if frame.background:
        return  # Such a figure is cut to its own edge.
    room = frame.box.grown(_OVERHANG)
    for mark in marks:
        if not room.holds(mark.box) and not mark.setting.clips and not mark.is_text:
            message = msg("this {kind} runs outside its figure", kind=mark.origin.kind)
            yield Finding("stray", message, msg("move it, or enlarge the figure's `size`"), mark)
