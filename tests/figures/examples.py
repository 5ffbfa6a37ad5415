"""The examples, in both languages: valid for archives and screen readers, with codes that say what the page says."""

import json
import subprocess
import unittest
from pathlib import Path
from typing import Any

import pymupdf
from scanner import by_poppler, render, scan

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
MILLIMETRES = 25.4 / 72
PAGES = {"letter": 1, "reminder": 1, "statement": 2, "report": 4, "labels": 1, "qr-bill": 1}


def sample(name: str, file: str = "sample.json") -> dict[str, Any]:
    return json.loads((EXAMPLES / name / file).read_text())


def made(name: str, case: str, language: str = "en-GB", **changes: object) -> Path:
    return render(EXAMPLES / name, f"{name}-{case}.pdf", sample(name) | changes, "--language", language)


def pages(pdf: Path) -> list[str]:
    with pymupdf.open(pdf) as document:
        return [" ".join(page.get_text().split()) for page in document]


def codes(pdf: Path) -> list[list[str]]:
    return [sorted(code.text for code in scan(page)) for page in by_poppler(pdf, 200)]


class Examples(unittest.TestCase):
    def test_each_is_pdf_a_and_pdf_ua_in_both_languages(self) -> None:
        pdfs = [made(name, language, language) for name in PAGES for language in ("en-GB", "de-DE")]
        self.assertEqual([len(pages(pdf)) for pdf in pdfs], [count for count in PAGES.values() for _ in range(2)])
        pdfs.append(made("letter", "german", "de-DE", **sample("letter", "sample.de.json")))
        for flavour in ("3a", "ua1"):
            command = ["verapdf", "-f", flavour, "--format", "text", "-v", *pdfs]
            verdicts = subprocess.run(command, capture_output=True, text=True, check=False).stdout
            self.assertEqual(verdicts.count("PASS "), len(pdfs), verdicts)

    def test_both_languages_have_the_same_messages(self) -> None:
        def keys(messages: dict[str, Any]) -> dict[str, object]:
            return {key: keys(value) if isinstance(value, dict) else None for key, value in messages.items()}

        for name in PAGES:
            self.assertEqual(keys(sample(name, "messages/de.json")), keys(sample(name, "messages/en.json")))

    def test_the_letter_fits_a_window_envelope(self) -> None:
        recipient = [f"Line {number} of the address" for number in range(6)]
        with pymupdf.open(made("letter", "window", recipient=recipient, note="Einschreiben")) as document:
            first, last, note, facts = (
                document[0].search_for(text)[0] * MILLIMETRES
                for text in (recipient[0], recipient[5], "Einschreiben", "Your reference")
            )
        self.assertIn(first | last, pymupdf.Rect(24.9, 62.7, 105, 90))
        self.assertIn(note, pymupdf.Rect(24.9, 45, 105, 62.8))
        self.assertIn(facts, pymupdf.Rect(124.9, 50, 200, 55))

    def test_a_long_letter_never_ends_with_its_signature_alone(self) -> None:
        for count in range(12, 20):
            last = next(page for page in pages(made("letter", "long", body=["A line."] * count)) if "regards" in page)
            self.assertIn("A line.", last)

    def test_the_reminder_asks_for_the_same_sum_in_words_and_in_its_code(self) -> None:
        for level, title in enumerate(["Zahlungserinnerung", "Mahnung", "Letzte Mahnung"], 1):
            pdf = made("reminder", f"level{level}", "de-DE", level=level, fee=5, interest=12.27)
            ((page,), ((code,),)) = pages(pdf), codes(pdf)
            self.assertIn(f"{title} Sehr geehrte", page)
            self.assertIn("Zu zahlen 9.785,00 €", page)
            self.assertTrue(code.endswith("DE89370400440532013000\nEUR9785.00\n\n\n2027-0117, 2027-0142"), code)

    def test_an_e_invoice_goes_without_a_code_that_cannot_hold_its_payment(self) -> None:
        invoice, iban = sample("e-invoice")["invoice"], "DE89370400440532013000"
        for number, (name, reference, count) in enumerate(
            [("Ö" * 70, "ä" * 60, 1), ("Ö" * 70, "ä" * 140, 0), ("Ada", "a" * 141, 0), ("Ada", "a\x96b", 0)]
        ):
            payment = {"accounts": [{"iban": iban, "name": name}], "reference": reference}
            pdf = made("e-invoice", f"payment{number}", "de-DE", invoice=invoice | {"payment": payment})
            found = [code.text for page in by_poppler(pdf, 400) for code in scan(page)]
            self.assertEqual([code.split("\n")[-1] for code in found], [reference] * count)

    def test_the_statement_adds_up_at_any_length(self) -> None:
        for count, closing in ((0, "€0.30 is in our favour"), (3, "is settled"), (300, "€29.70 is in your favour")):
            entries = [{"date": "2027-02-01", "kind": "payment", "amount": -0.1}] * count
            text = " ".join(pages(made("statement", f"entries{count}", opening=0.3, entries=entries)))
            self.assertIn(closing, text)
            self.assertEqual(text.count("1 Feb 2027"), count)

    def test_the_contents_of_the_report_name_the_right_pages(self) -> None:
        regions = [{"name": f"Region {number}", "revenue": number, "previous": 0} for number in range(40)]
        cover, *rest = pages(made("report", "regions", regions=regions))
        for number, title in ((3, "Product lines"), (4, "Regions"), (5, "The months in figures")):
            page = 2 + next(index for index, text in enumerate(rest) if f"{number} {title}" in text)
            self.assertRegex(cover, rf"{title}[ .]*{page}\b")

    def test_each_label_has_its_three_codes(self) -> None:
        wanted = [
            [shipment["order"], shipment["tracking"], "00" + parcel["sscc"]]
            for shipment in sample("labels")["shipments"]
            for parcel in shipment["parcels"]
        ]
        found = []
        for page in by_poppler(made("labels", "skipped", skip=1), 200):
            width, height = page.width // 2, page.height // 2
            quarters = [page.crop((x, y, x + width, y + height)) for y in (0, height) for x in (0, width)]
            found += [sorted(code.text for code in scan(quarter, "QRCode,Code128")) for quarter in quarters]
        self.assertEqual(found, [[], *map(sorted, wanted), [], [], []])

    def test_the_longest_address_stays_in_its_field_of_the_label(self) -> None:
        to = {"name": "WOHNUNGSBAUGEMEINSCHAFT MÖWENWERDER", "contact": "Dr. Maximiliane Müller-Wohlgemuthen"}
        to |= {"street": "Bürgermeister-Wohlgemuth-Allee 188a", "postalCode": "25764", "country": "Germany"}
        shipment = sample("labels")["shipments"][1] | {"recipient": to | {"town": "Hellschen-Heringsand-Unterscha"}}
        with pymupdf.open(made("labels", "long", shipments=[shipment])) as document:
            (country,), (below,) = (document[0].search_for(text) for text in ("GERMANY", "Weight"))
        self.assertLess(country.y1, below.y0 - 4)

    def test_the_slip_stays_at_the_foot_of_the_first_page(self) -> None:
        pdf = made("qr-bill", "long", "de-CH", items=[{"name": "Wren", "quantity": 1, "price": 100}] * 30)
        self.assertIn("Referenz 21 00000 00003 13947 14300 09017", pages(pdf)[0])
        self.assertIn("CHF Betrag 3 243.00", pages(pdf)[0])
        (code,), nothing = (scan(page) for page in by_poppler(pdf, 254))
        self.assertEqual(nothing, [])
        self.assertIn("\n3243.00\nCHF\nS\nConfiserie Brändli AG\n", code.text)
        self.assertAlmostEqual(code.position.top_left.x / 10, 67, delta=0.3)
        self.assertAlmostEqual(code.position.top_left.y / 10, 209, delta=0.3)
