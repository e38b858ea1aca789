"""Heroes from the Helden-Software (DSA 4.1), which has two kinds of XML export."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from bestiary.formats.findings import Finding
from bestiary.formats.helden import computed, plain
from bestiary.formats.reference import Reference
from encounters.core import limits
from encounters.core.wording import Refusal

# Expat's codes for a document that ends too early.
_ENDS_EARLY = (3, 5, 6, 20)


def read(reference: Reference, text: str) -> Iterator[Finding]:
    root = _parse(text)
    if root.tag == "daten":
        yield computed.hero(reference, root)
    elif root.tag in ("helden", "held"):
        yield from (plain.hero(reference, held) for held in root.iter("held"))
    else:
        raise Refusal("importing.other_xml", root=root.tag.rpartition("}")[2][: limits.NAME])


def _parse(text: str) -> Element:
    # Imported here, so that playing does not pay for it.
    from defusedxml import DefusedXmlException, ElementTree

    try:
        return ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise Refusal("importing.dtd") from None
    except ParseError as error:
        if error.code in _ENDS_EARLY:
            raise Refusal("importing.cut_off", form="XML") from None
        raise Refusal("importing.broken", form="XML", line=error.position[0]) from None
