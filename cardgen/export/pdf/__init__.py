"""The one PDF writer. It writes no date and no path, so the same pages give the same bytes."""

from cardgen.export.pdf.document import pdf_parts, write_pdf

__all__ = ["pdf_parts", "write_pdf"]
