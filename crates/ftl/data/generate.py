#!/usr/bin/env python3
"""Writes cldr.tsv: the part of Unicode CLDR that DecimalFormat and SimpleDateFormat need.

    npm install --prefix cldr cldr-{core,bcp47,numbers-full,dates-full}@48.2.0
    python3 generate.py cldr/node_modules

Each line is a key and its fields. The lines are sorted, so the engine searches the file where it lies and needs no
start-up work. A locale lists only what differs from its parent.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Entries = dict[str, list[str]]

ROOT = "und"
STYLES = ["short", "medium", "long", "full"]
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
# Long zone names are nine tenths of the data. Other languages name only the zones of their own regions.
LANGUAGES_WITH_ALL_ZONES = {"de", "en", "es", "fr", "it", "nl", "pl", "pt"}
# CLDR drops minor units that shops do not use. An invoice keeps them, as Java does.
ISO_4217_DIGITS = dict.fromkeys("AFN ALL COP HUF IDR IRR KPW LAK LBP MGA MMK PKR SOS SYP YER".split(), "2") | {
    "IQD": "3"
}


class Cldr:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.locales = sorted(path.name for path in (folder / "cldr-numbers-full/main").iterdir())
        self.likely: dict[str, str] = self.supplemental("likelySubtags")
        self.parents: dict[str, str] = self.supplemental("parentLocales")["parentLocale"]

    def read(self, path: str) -> Any:
        return json.loads((self.folder / f"{path}.json").read_text("utf-8"))

    def supplemental(self, name: str) -> Any:
        return self.read(f"cldr-core/supplemental/{name}")["supplemental"][name]

    def main(self, package: str, locale: str, name: str) -> Any:
        return self.read(f"cldr-{package}-full/main/{locale}/{name}")["main"][locale][package]

    def ancestors(self, locale: str) -> Iterator[str]:
        while locale != ROOT:
            locale = self.parents.get(locale) or locale.rpartition("-")[0] or ROOT
            yield locale


def numbers(cldr: Cldr, locale: str, digits: dict[str, Any]) -> Entries:
    data = cldr.main("numbers", locale, "numbers")
    system = data["defaultNumberingSystem"]
    symbols = data[f"symbols-numberSystem-{system}"]
    # Java and Swiss typography keep the curly apostrophe; CLDR 48 went over to the typewriter's.
    group = symbols["group"].replace("'", "’")
    fields = [digits[system]["_digits"][0], symbols["decimal"], group]
    fields += [symbols.get("currencyDecimal", symbols["decimal"]), symbols.get("currencyGroup", group)]
    fields += [symbols[name] for name in ["minusSign", "percentSign", "perMille", "exponential", "infinity", "nan"]]
    fields += [data[f"{kind}Formats-numberSystem-{system}"]["standard"] for kind in ["decimal", "percent", "currency"]]
    currencies = cldr.main("numbers", locale, "currencies")["currencies"]
    return {"numbers": fields} | {code: [currency.get("symbol", code)] for code, currency in currencies.items()}


def dates(cldr: Cldr, locale: str) -> Entries:
    data = cldr.main("dates", locale, "ca-gregorian")["calendars"]["gregorian"]
    months, days = data["months"], data["days"]["format"]

    def pattern(value: Any) -> str:
        text: str = value["_value"] if isinstance(value, dict) else value
        return text.replace("B", "a").replace("cccc", "EEEE")  # SimpleDateFormat has neither letter

    joins = data["dateTimeFormats"] | {s: data["dateTimeFormats-atTime"]["standard"][s] for s in ["long", "full"]}
    return {
        "months": list(months["format"]["wide"].values()),
        "months-short": list(months["format"]["abbreviated"].values()),
        "months-alone": list(months["stand-alone"]["wide"].values()),
        "months-alone-short": list(months["stand-alone"]["abbreviated"].values()),
        "days": [days["wide"][day] for day in WEEKDAYS],
        "days-short": [days["abbreviated"][day] for day in WEEKDAYS],
        "periods": [data["dayPeriods"]["format"]["abbreviated"][period] for period in ["am", "pm"]],
        "eras": [data["eras"][width][era] for width in ["eraAbbr", "eraNames"] for era in "01"],
        "dates": [pattern(data["dateFormats"][style]) for style in STYLES],
        "times": [pattern(data["timeFormats"][style]) for style in STYLES],
        "joins": [pattern(joins[style]) for style in STYLES],
    }


def leaves(tree: dict[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    for name, branch in tree.items():
        if isinstance(branch, list) or "_type" in branch:
            yield path + name, branch
        else:
            yield from leaves(branch, f"{path}{name}/")


def zone_names(cldr: Cldr, locale: str, wanted: set[str] | None) -> Entries:
    data = cldr.main("dates", locale, "timeZoneNames")["timeZoneNames"]
    entries = {}
    for zone, names in [*data.get("metazone", {}).items(), *leaves(data.get("zone", {}))]:
        fields = [
            names.get(width, {}).get(kind, "") for width in ["long", "short"] for kind in ["standard", "daylight"]
        ]
        if any(fields) and (wanted is None or zone in wanted):
            entries[f"zone/{zone}"] = fields
    return entries


def zones(cldr: Cldr) -> tuple[Entries, dict[str, set[str]]]:
    """Each zone's CLDR name and present metazone, and those names by region."""
    history = dict(leaves(cldr.supplemental("metaZones")["metazoneInfo"]["timezone"]))
    entries: Entries = {}
    by_region: dict[str, set[str]] = {}
    for code, zone in cldr.read("cldr-bcp47/bcp47/timezone")["keyword"]["u"]["tz"].items():
        if isinstance(zone, dict) and "_alias" in zone:
            aliases = zone["_alias"].split()
            metazone = history[aliases[0]][-1]["usesMetazone"] if aliases[0] in history else {"_to": ""}
            fields = [aliases[0]] + ([] if "_to" in metazone else [metazone["_mzone"]])
            entries |= {f"zone:{alias}": fields for alias in aliases}
            by_region.setdefault(zone.get("_region", code[:2].upper()), set()).update(fields)
    return entries, by_region


def regions(cldr: Cldr) -> Entries:
    money, weeks = cldr.supplemental("currencyData"), cldr.supplemental("weekData")
    codes = cldr.main("numbers", "en", "currencies")["currencies"]
    fractions = money["fractions"]
    entries = {f"currency:{code}": [fractions.get(code, fractions["DEFAULT"])["_digits"]] for code in codes}
    entries |= {f"currency:{code}": [digits] for code, digits in ISO_4217_DIGITS.items()}
    for region, history in money["region"].items():
        spans = [span for spans in history for span in spans.items()]
        current = [code for code, span in spans if "_to" not in span and "_tender" not in span]
        first_day = WEEKDAYS.index(weeks["firstDay"].get(region, "mon"))
        entries[f"region:{region}"] = [str(first_day), weeks["minDays"].get(region, "1"), *current[:1]]
    return entries


def add_script_parents(cldr: Cldr) -> None:
    """zh-TW is written zh-Hant-TW, and zh-Hant inherits nothing from zh."""
    languages = {locale.split("-")[0] for locale in cldr.locales} - {ROOT}
    for tag in [*cldr.likely, *cldr.locales]:
        language, *rest = tag.split("-")
        if language in languages and len(rest) == 1 and tag not in cldr.parents:
            usual_script = cldr.likely[language].split("-")[1]
            if len(rest[0]) == 4 and rest[0] != usual_script and tag in cldr.locales:
                cldr.parents[tag] = ROOT
            elif len(rest[0]) == 2 and tag in cldr.likely and tag not in cldr.locales:
                cldr.parents[tag] = cldr.likely[tag]


def table(cldr: Cldr) -> Entries:
    add_script_parents(cldr)
    entries, zones_by_region = zones(cldr)
    entries |= regions(cldr) | {f"parent:{child}": [parent] for child, parent in cldr.parents.items()}
    wanted_zones: dict[str, set[str]] = {}
    for locale in cldr.locales:
        language = locale.split("-")[0]
        region = cldr.likely[language].split("-")[2]
        entries[f"language:{language}"] = [region]
        wanted = wanted_zones.setdefault(language, {"Etc/UTC", "GMT", "Europe_Central"})
        wanted.update(*(zones_by_region.get(part, set()) for part in [region, *locale.split("-")]))

    digits = cldr.supplemental("numberingSystems")
    for locale in sorted(cldr.locales, key=lambda locale: len(list(cldr.ancestors(locale)))):
        language = locale.split("-")[0]
        own = numbers(cldr, locale, digits) | dates(cldr, locale)
        own |= zone_names(cldr, locale, None if language in LANGUAGES_WITH_ALL_ZONES else wanted_zones[language])
        for key, fields in own.items():
            inherited = (entries.get(f"{ancestor}/{key}") for ancestor in cldr.ancestors(locale))
            if fields != next(filter(None, inherited), [key]):  # a currency without a symbol shows its code
                entries[f"{locale}/{key}"] = fields
    return entries


if __name__ == "__main__":
    lines = sorted("\t".join([key, *fields]) + "\n" for key, fields in table(Cldr(Path(sys.argv[1]))).items())
    Path(__file__).with_name("cldr.tsv").write_text("".join(lines), "utf-8", newline="\n")
