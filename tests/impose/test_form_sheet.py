"""The printer's test sheet, worded for a form."""

import pytest
from kit import texts

from cardgen.export.pdf import write_pdf
from cardgen.impose.calibration import calibration_pages
from cardgen.model.printer import Printer


@pytest.mark.parametrize("offset", [(0, 0), (1, -2)])
@pytest.mark.parametrize("languages", [["en"], ["ja", "en"]])
def test_it_names_the_form_s_fields_in_place_of_the_command(languages, offset):
    printer = Printer(back_offset=offset)
    for_command = texts(write_pdf(calibration_pages(printer, languages)))[1]
    for_form = texts(write_pdf(calibration_pages(printer, languages, ["Move right", "Move down"])))[1]
    assert "cardgen printer" in for_command and "print form" not in for_command
    assert "X → Move right" in for_form and "Y → Move down" in for_form
    assert not any(word in for_form for word in ("cardgen", "command", "コマンド"))
