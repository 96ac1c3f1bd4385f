import pytest

import stylonet as sn

PLACES = "drawn.map(({ x, y }) => [x, y])"


@pytest.fixture(scope="module")
def page_file(compared, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "index.html"
    sn.explore_words(compared, quotes=True).save(path)
    return path


def test_the_map_turns_by_pointer_and_keys(open_page, page_file):
    page = open_page(page_file)
    start = page.evaluate(PLACES)
    page.mouse.move(300, 300)
    page.mouse.down()
    page.mouse.move(420, 340)
    page.mouse.up()
    dragged = page.evaluate(PLACES)
    page.keyboard.press("ArrowLeft")
    assert start != dragged != page.evaluate(PLACES)
    page.click("#reset")
    assert page.evaluate(PLACES) == start


@pytest.mark.parametrize("phone", [False, True])
def test_a_word_leads_to_its_partners_and_their_sentences(open_page, page_file, compared, phone):
    page = open_page(page_file, phone=phone)
    page.select_option("#view", label="All texts, 2-D")
    (page.touchscreen.tap if phone else page.mouse.click)(*page.evaluate(PLACES)[5])
    word = compared.names[5]
    assert page.inner_text("h2") == word
    closest = compared.joint.query("a == @word or b == @word").nlargest(1, "similarity").iloc[0]
    assert page.inner_text("tbody td:nth-child(2)") == f"{closest.joint:,}"
    page.click("tbody button")
    assert page.locator("blockquote").count() == 3
    assert set(page.locator("mark").all_inner_texts()) == {closest.a, closest.b}


def test_a_group_shows_its_own_counts(open_page, page_file, compared):
    page = open_page(page_file)
    page.select_option("#view", label="red")
    page.select_option("#word", label=compared.names[0])
    row = compared.vectors.query("group == 'red'").iloc[0]
    assert f"In {row.units} sentences" in page.inner_text("#details")
    assert f"p = {row.differs_p:.3f}" in page.inner_text("#details")


def test_markup_in_names_and_texts_stays_text(open_page, tmp_path):
    text = "War <img src=x> tax. War tax. War law. Tax law </script> war."
    found = sn.cooccur({"<i>": text}, vocabulary={"<b>war</b>": "war", "tax": [], "law": []})
    sn.explore_words(found, quotes=True).save(tmp_path / "index.html")
    page = open_page(tmp_path / "index.html")
    page.click("tbody button")
    assert "<b>war</b> + tax" in page.inner_text("#details")
    assert "<img src=x>" in page.inner_text("#details")
