"""What makes a file PDF/X-4: the press that it is meant for, and its metadata."""

import hashlib
import uuid
from html import escape
from typing import NamedTuple

from cardgen.export.pdf.objects import Objects, string

# The standard asks for dates. A true one would make each export of the same cards a different file.
_DATE, _XMP_DATE = "(D:20000101000000Z)", "2000-01-01T00:00:00Z"
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
 xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
<dc:format>application/pdf</dc:format>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<xmp:CreatorTool>cardgen</xmp:CreatorTool>
<xmp:CreateDate>{date}</xmp:CreateDate><xmp:ModifyDate>{date}</xmp:ModifyDate>
<xmp:MetadataDate>{date}</xmp:MetadataDate>
<xmpMM:DocumentID>uuid:{id}</xmpMM:DocumentID><xmpMM:InstanceID>uuid:{id}</xmpMM:InstanceID>
<xmpMM:VersionID>1</xmpMM:VersionID><xmpMM:RenditionClass>default</xmpMM:RenditionClass>
<pdf:Producer>ReportLab</pdf:Producer><pdf:Trapped>False</pdf:Trapped>
<pdfxid:GTS_PDFXVersion>PDF/X-4</pdfxid:GTS_PDFXVersion>
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>"""


class Profile(NamedTuple):
    """A press's ICC profile. `condition` is its name in the ICC's registry, where that is known."""

    data: bytes
    name: str
    condition: str = ""

    @property
    def info_entries(self) -> str:
        return f"/GTS_PDFXVersion(PDF/X-4)/Trapped/False/CreationDate{_DATE}/ModDate{_DATE}"

    def catalog_entries(self, objects: Objects, title: str) -> str:
        """Call it after the pages, which give the document its identity."""
        registry = "/RegistryName(http://www.color.org)" if self.condition else ""
        intent = (
            f"<</Type/OutputIntent/S/GTS_PDFX/OutputConditionIdentifier({self.condition or 'Custom'}){registry}"
            f"/Info{string(self.name)}/DestOutputProfile {objects.stream(self.data, '/N 4')}>>"
        )
        digest = hashlib.sha256(objects.signature.digest() + title.encode(errors="replace")).digest()
        identity = uuid.UUID(bytes=digest[:16], version=4)
        xmp = _XMP.format(title=escape(title), date=_XMP_DATE, id=identity).encode(errors="replace")
        return f"/OutputIntents[{intent}]/Metadata {objects.stream(xmp, '/Type/Metadata/Subtype/XML', packed=True)}"
