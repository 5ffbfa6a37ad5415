"""An e-invoice from other people's libraries: PlutoPrint makes the pages, and factur-x writes and embeds the XML.

Both get finished data and check nothing. As a program, `factur_x_peer.py FILE` reads a pickled Job, and prints the PDF.
"""

import pickle
import sys
from pathlib import Path
from typing import Any

import facturx

import peers

# The HTML, and the invoice's business terms with every amount.
Job = tuple[str, dict[str, Any]]

PROFILE = "en16931"
render_pages = peers.plutoprint()


def job(html: bytes, xml: bytes) -> Job:
    return html.decode(), facturx.parse_ubl_cii_xml(xml, check_xsd=False)


def xml_of(job: Job) -> bytes:
    return bytes(facturx.generate_cii_xml(job[1], level=PROFILE, check_xsd=False, check_schematron=False))


def pdf_of(job: Job) -> bytes:
    options = {"flavor": "factur-x", "level": PROFILE, "check_xsd": False, "check_schematron": False}
    return bytes(facturx.generate_from_binary(render_pages(job[0]), xml_of(job), **options))


def lines_in(pdf: bytes) -> int:
    """How many lines the embedded XML has. It fails unless that follows the official schema."""
    _, xml = facturx.get_xml_from_pdf(pdf, check_xsd=True, check_schematron=False)
    return int(xml.count(b"</ram:IncludedSupplyChainTradeLineItem>"))


if __name__ == "__main__":
    sys.stdout.buffer.write(pdf_of(pickle.loads(Path(sys.argv[1]).read_bytes())))
