"""Seeded inputs for features.py. Each function takes a scale: 1 is a usual document, and 10 has ten times as much."""

import base64
import io
import math
from collections.abc import Callable
from functools import cache
from itertools import accumulate, product
from random import Random

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from product import ROOT
from workloads import GOODS, NAMES, Request, invoice, mark, sentences, words

Assets = dict[str, bytes]
Writer = Callable[[Random, int], str]
"""Gives about so many words."""

FONTS = ROOT / "crates/text/fonts"
PICTURE = (1200, 800)

ARABIC_ROOTS = (
    "كتب عمل دفع حسب طلب سلم نقل خدم صنع شحن ضمن عقد قدم فحص نظم سجل علم حفظ جمع نشر ربح صرف قبل رسل فتح حكم شرك "
    "بلغ خزن صدر ملك نتج درس عرض حمل وقع قسم بحث ذكر شغل"
).split()
ARABIC_PATTERNS = "123 1ا23 م12و3 ت12ي3 م123 ا1ت2ا3 است12ا3 ي123 12ا3 م1ا23 م1ت23 إ12ا3".split()
ARABIC_PARTICLES = "في من على إلى عن أن هذا التي مع لا كل بعد أو قد بين عند".split()


def zipf(vocabulary: list[str]) -> Callable[[Random, int], list[str]]:
    """Draws as a language does: the nth commonest entry comes 1/n as often as the first."""
    weights = list(accumulate(1 / rank for rank in range(4, 4 + len(vocabulary))))
    return lambda rng, count: rng.choices(vocabulary, cum_weights=weights, k=count)


def shuffled(entries: list[str]) -> list[str]:
    return Random(0).sample(entries, len(entries))


def english() -> Writer:
    return lambda rng, count: sentences(rng, count // 15) or words(rng, count)


def arabic() -> Writer:
    """Of 11,000 words, formed from roots as real ones are."""
    stems = [pattern.translate(str.maketrans("123", root)) for root, pattern in product(ARABIC_ROOTS, ARABIC_PATTERNS)]
    forms = product(["", "ال", "وال", "بال", "لل", "و"], stems, ["", "ة", "ات", "ين"])
    draw = zipf(ARABIC_PARTICLES + shuffled(["".join(form) for form in forms]))
    return lambda rng, count: " ".join(word + rng.choice([""] * 14 + ["،", "."]) for word in draw(rng, count))


def chinese() -> Writer:
    """Of the 3,755 common characters of GB 2312."""
    codes = [bytes(code) for code in product(range(0xB0, 0xD8), range(0xA1, 0xFF))][:3755]
    draw = zipf(shuffled([code.decode("gb2312") for code in codes]))
    return lambda rng, count: "".join(sign + rng.choice([""] * 22 + ["，", "。"]) for sign in draw(rng, 2 * count))


def prose(writer: Writer, language: str, family: str, faces: dict[str, str]) -> Callable[[Random, int], Request]:
    """Two pages of terms. The faces are the weights of assets."""

    def section(rng: Random) -> Request:
        paragraphs = [{"text": writer(rng, 45), "mark": mark(rng), "rest": writer(rng, 15)} for _ in range(3)]
        return {"title": writer(rng, 3), "paragraphs": paragraphs}

    head = {"language": language, "direction": "rtl" if language == "ar" else "ltr", "family": family}
    fonts = {"faces": [{"file": file, "weight": weight} for file, weight in faces.items()]}
    return lambda rng, scale: {"payload": head | fonts | {"sections": [section(rng) for _ in range(5 * scale)]}}


@cache
def font_file(name: str) -> bytes:
    """Whole TTF files, their Latin part in WOFF2 as font services deliver it, and the studio's variable font."""
    if name == "variable.woff2":
        return (ROOT / "crates/server/studio/dist/inter-latin-wght-normal.woff2").read_bytes()
    path = FONTS / f"noto/NotoSans-{name.partition('.')[0].title()}.ttf"
    if name.endswith(".ttf"):
        return path.read_bytes()
    font, cutter, file = TTFont(path), subset.Subsetter(), io.BytesIO()
    cutter.populate(unicodes=[*range(0x180), *range(0x2000, 0x20D0)])
    cutter.subset(font)
    font.flavor = "woff2"
    font.save(file)
    return file.getvalue()


def fonts(*names: str) -> Callable[[Random, int], Assets]:
    """Files that no process has seen yet: a WOFF2 has another version in its header, and a TTF another checksum."""

    def renewed(font: bytes, stamp: bytes) -> bytes:
        offset = 24 if font.startswith(b"wOF2") else 16
        return font[:offset] + stamp + font[offset + len(stamp) :]

    return lambda rng, _: {name: renewed(font_file(name), rng.randbytes(4)) for name in names}


def long_invoice(rng: Random, scale: int) -> Request:
    items = [item for _ in range(scale) for item in invoice(rng)["payload"]["items"]]
    return {"payload": invoice(rng)["payload"] | {"items": items}}


def goods(rng: Random, count: int) -> list[Request]:
    def item() -> Request:
        numbers = {"count": rng.randint(1, 200), "price": rng.randint(200, 90_000) / 100}
        return numbers | {"name": rng.choice(GOODS), "mark": mark(rng), "text": sentences(rng)}

    return [item() for _ in range(count)]


def cards(layout: str) -> Callable[[Random, int], Request]:
    return lambda rng, scale: {"payload": {"layout": layout, "items": goods(rng, 24 * scale)}}


def order(rng: Random, scale: int) -> Request:
    parties = [{"mark": mark(rng), "text": f"{rng.choice(NAMES)} KG, Lindenallee 7, 50667 Köln"} for _ in range(3)]
    return {"payload": {"parties": parties, "items": goods(rng, 15 * scale)}}


def png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def screenshot(rng: Random) -> bytes:
    """Panels with text, and a photograph in one corner."""
    picture, font = Image.new("RGB", PICTURE, "#f4f5f7"), ImageFont.truetype(FONTS / "LiberationSans-Regular.ttf", 15)
    pen = ImageDraw.Draw(picture)
    for left, top in product(range(20, 1200, 390), range(20, 800, 260)):
        pen.rounded_rectangle((left, top, left + 370, top + 240), 8, "white", "#ccd")
        pen.rectangle((left + 12, top + 210, left + rng.randint(40, 350), top + 228), tuple(rng.randbytes(3)))
        pen.text((left + 12, top + 12), "\n".join(words(rng, 5) for _ in range(5)), "#223", font, spacing=20)
    photograph = Image.frombytes("RGB", (37, 24), rng.randbytes(3 * 37 * 24))
    picture.paste(photograph.resize((370, 240), Image.Resampling.BICUBIC), (800, 20))
    return png(picture)


def signature(rng: Random) -> bytes:
    """What a signature pad's canvas gives: soft strokes on nothing."""
    ink = Image.new("L", (PICTURE[0] // 2, PICTURE[1] // 2))
    for _ in range(3):
        turn, height = rng.uniform(0.1, 0.3), rng.uniform(40, 160)
        points = [(x + 30 * math.cos(x * turn), 200 + height * math.sin(x * turn * 0.7)) for x in range(50, 550)]
        ImageDraw.Draw(ink).line(points, 255, 2)
    picture = Image.new("RGBA", ink.size, "#102050")
    picture.putalpha(ink.filter(ImageFilter.GaussianBlur(0.7)))
    return png(picture)


def cut_out(rng: Random) -> bytes:
    """A shop's photograph of a product, without its background."""
    size = (PICTURE[0] // 2, PICTURE[1] // 2)
    photograph = Image.frombytes("RGB", (60, 40), rng.randbytes(3 * 60 * 40)).resize(size, Image.Resampling.BICUBIC)
    shape, picture = Image.new("L", size), Image.new("RGBA", size)
    ImageDraw.Draw(shape).ellipse((rng.randint(20, 90), 30, rng.randint(500, 580), 370), 255)
    picture.paste(photograph, mask=shape.filter(ImageFilter.GaussianBlur(2)))
    return png(picture)


def site_plan(rng: Random) -> bytes:
    """As a drawing program exports it: classes, a gradient, symbols, 200 curved shapes and 20 labels."""

    def place() -> str:
        return f'x="{rng.uniform(10, 520):.1f}" y="{rng.uniform(15, 380):.1f}"'

    def shape() -> str:
        curves = "".join("c" + " ".join(f"{rng.uniform(-14, 14):.2f}" for _ in range(6)) for _ in range(6))
        return (
            f'<path class="s{rng.randrange(4)}" d="M{rng.uniform(20, 580):.2f} {rng.uniform(20, 380):.2f}{curves}z"/>'
        )

    styles = "".join(f".s{n}{{fill:#{rng.randbytes(3).hex()};stroke:#333;stroke-width:.5}}" for n in range(4))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 400"><style>{styles}</style><defs>',
        '<linearGradient id="ground"><stop stop-color="#efe"/><stop offset="1" stop-color="#cdf"/></linearGradient>',
        '<g id="tree"><circle r="5" fill="#283"/><path d="M0 5v6" stroke="#531"/></g></defs>',
        '<rect width="600" height="400" fill="url(#ground)"/>',
        *(shape() for _ in range(200)),
        *(f'<use href="#tree" {place()}/>' for _ in range(30)),
        *(f'<text {place()} font-family="Liberation Sans" font-size="10">Plot {mark(rng)}</text>' for _ in range(20)),
    ]
    return "".join([*parts, "</svg>"]).encode()


def pictures(draw: Callable[[Random], bytes], media_type: str) -> Callable[[Random, int], Request]:
    def make(rng: Random, scale: int) -> Request:
        names = [f"figure-{index}.{media_type[6:9]}" for index in range(2 * scale)]
        files = [
            {"name": name, "contentType": media_type, "data": base64.b64encode(draw(rng)).decode()} for name in names
        ]
        figures = [{"file": name, "mark": mark(rng), "text": sentences(rng)} for name in names]
        return {"payload": {"pictures": figures}, "attachments": files}

    return make
