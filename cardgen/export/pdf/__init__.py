"""The one PDF writer. It writes no date and no path, so the same pages give the same bytes."""

from cardgen.export.pdf.document import write_pdf

__all__ = ["write_pdf"]
