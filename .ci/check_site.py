"""Checks that the built site describes each public name and argument, and fetches nothing."""

import inspect
import sys
from pathlib import Path

from lxml import html

import stylonet

SITE = Path(__file__).resolve().parents[1] / "site"
FETCHED = "//@src | //link[@rel != 'canonical']/@href"


def problems():
    for page in SITE.rglob("*.html"):
        for address in html.parse(page).xpath(FETCHED):
            if "//" in address:
                yield f"{page.name} fetches {address}"
    reference = html.parse(SITE / "api.html")
    for name in stylonet.__all__:
        value = getattr(stylonet, name)
        entries = reference.xpath(f"//*[@id = 'stylonet.{name}']/..")
        if not entries:
            yield f"The reference lacks {name}"
        elif inspect.isfunction(value):
            described = [each.lstrip("*") for each in entries[0].xpath(".//li/b/code/text()")]
            for argument in inspect.signature(value).parameters:
                if argument not in described:
                    yield f"The reference does not describe {name}({argument})"


sys.exit("\n".join(problems()) or 0)
