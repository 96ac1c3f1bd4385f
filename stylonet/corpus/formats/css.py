"""Which elements of a page its style sheets hide."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from stylonet.corpus.formats.markup import Element

_HIDES = re.compile(r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)", re.IGNORECASE)
_HIDING = {"display": ("none",), "visibility": ("hidden", "collapse")}
_ON_SCREEN = re.compile(r"(?:^|,)\s*(?:only\s+)?(?:all|screen)?\s*(?:,|$)", re.IGNORECASE)

_Declaration = tuple[bool, str, str]  # whether it is important, its property, and its value


def hidden_elements(root: Element) -> list[Element]:
    """Those that no screen shows. Rules for print, or for some widths only, are passed over."""
    sheets = root.iter("style")
    css = "\n".join(each.text or "" for each in sheets if _ON_SCREEN.search(each.get("media", "")))
    if _HIDES.search(css):
        from cssselect2 import ElementWrapper

        matcher = _matcher(css)
        styled = (
            (each.etree_element, [found for *_, rule in matcher.match(each) for found in rule])
            for each in ElementWrapper.from_html_root(root).iter_subtree()
        )
    else:
        styles = root.xpath("//@style")
        styled = ((style.getparent(), []) for style in styles if _HIDES.search(style))
    return [element for element, declarations in styled if _is_hidden(element, declarations)]


def _is_hidden(element: Element, from_sheets: list[_Declaration]) -> bool:
    if style := element.get("style"):
        from_sheets = [*from_sheets, *_declarations(style)]
    # The sort is stable, so that among equals the last and most specific wins.
    cascaded = {name: value for _, name, value in sorted(from_sheets, key=lambda each: each[0])}
    return any(value in _HIDING[name] for name, value in cascaded.items())


@lru_cache(maxsize=8)  # a book's chapters share their style sheet
def _matcher(css: str) -> Any:
    import cssselect2
    import tinycss2

    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(css):
        for each in _on_screen(rule):
            if each.type == "qualified-rule" and (found := list(_declarations(each.content))):
                with suppress(cssselect2.SelectorError):  # browsers pass over these too
                    for selector in cssselect2.compile_selector_list(each.prelude):
                        if selector.pseudo_element is None:
                            matcher.add_selector(selector, found)
    return matcher


def _on_screen(rule: Any) -> list[Any]:
    import tinycss2

    if rule.type != "at-rule":
        return [rule]
    applies = rule.lower_at_keyword == "media" and _ON_SCREEN.search(
        tinycss2.serialize(rule.prelude)
    )
    return tinycss2.parse_rule_list(rule.content or "") if applies else []


def _declarations(block: Any) -> Iterator[_Declaration]:
    import tinycss2

    for each in tinycss2.parse_blocks_contents(block):
        if each.type == "declaration" and each.lower_name in _HIDING:
            yield each.important, each.lower_name, tinycss2.serialize(each.value).strip().lower()
