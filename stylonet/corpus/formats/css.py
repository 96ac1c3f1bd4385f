"""Which elements of a page its style sheets hide."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from stylonet._core.errors import InputError
from stylonet.corpus.formats.markup import Element

_HIDES = re.compile(r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)", re.IGNORECASE)
_HIDING = {"display": ("none",), "visibility": ("hidden", "collapse")}
_ON_SCREEN = re.compile(r"(?:^|,)\s*(?:only\s+)?(?:all|screen)?\s*(?:,|$)", re.IGNORECASE)
# Such rules fold away the rest of a text until a click, and take quadratic time to follow.
_BY_POSITION = re.compile(r"~(?!=)|:nth-|-of-type|:has\(", re.IGNORECASE)

_Declaration = tuple[bool, str, str]  # whether it is important, its property, and its value


def hidden_elements(root: Element) -> list[Element]:
    """Those that no screen shows. Rules for print, or for some widths only, are passed over."""
    sheets = root.iter("style")
    css = "\n".join(each.text or "" for each in sheets if _ON_SCREEN.search(each.get("media", "")))
    styled = {each.getparent() for each in root.xpath("//@style") if _HIDES.search(each)}
    if not _HIDES.search(css):
        return [element for element in styled if _is_hidden(element, [])]
    from cssselect2 import ElementWrapper

    try:
        hiding, rules = _matchers(css)
        return [
            each.etree_element
            for each in ElementWrapper.from_html_root(root).iter_subtree()
            if (each.etree_element in styled or hiding.match(each))
            and _is_hidden(each.etree_element, [d for *_, rule in rules.match(each) for d in rule])
        ]
    except RecursionError:
        raise InputError(
            "it nests too deeply for its style sheet to be followed. Close its tags, or save it "
            "as text."
        ) from None


def _is_hidden(element: Element, from_sheets: list[_Declaration]) -> bool:
    if style := element.get("style"):
        from_sheets = [*from_sheets, *_declarations(style)]
    # The sort is stable, so that among equals the last and most specific wins.
    cascaded = {name: value for _, name, value in sorted(from_sheets, key=lambda each: each[0])}
    return any(value in _HIDING[name] for name, value in cascaded.items())


@lru_cache(maxsize=8)  # a book's chapters share their style sheet
def _matchers(css: str) -> tuple[Any, Any]:
    """One for the rules that hide, and one for all that bear on hiding."""
    import cssselect2
    import tinycss2

    hiding, rules = cssselect2.Matcher(), cssselect2.Matcher()
    for rule in (each for top in tinycss2.parse_stylesheet(css) for each in _on_screen(top)):
        if rule.type != "qualified-rule" or not (found := list(_declarations(rule.content))):
            continue
        hides = any(value in _HIDING[name] for _, name, value in found)
        if hides and _BY_POSITION.search(tinycss2.serialize(rule.prelude)):
            continue
        with suppress(cssselect2.SelectorError):  # browsers pass over these too
            for selector in cssselect2.compile_selector_list(rule.prelude):
                if selector.pseudo_element is None:
                    for matcher in (rules, hiding) if hides else (rules,):
                        matcher.add_selector(selector, found)
    return hiding, rules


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
