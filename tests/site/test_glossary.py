"""Links to the glossary, and words for the notebook alone, on a page and in a download."""

from sites import code, prose

from kmeans_teach.site import glossary
from kmeans_teach.site.course import follow_order
from kmeans_teach.site.markup import Converter
from kmeans_teach.site.visibility import for_download, for_page

WORDS = "It is [stuck](glossary.md#local-optimum), with a high [WSS](glossary.md#WSS)."


def test_a_link_goes_to_the_sites_page_even_from_a_lesson_that_was_copied_alone(tmp_path):
    converter = Converter(tmp_path, [])
    stuck, wss = converter.prose(WORDS)[0]("a")
    assert stuck["href"] == f"{glossary.PAGE}#local-optimum" and wss["href"].endswith("#wss")
    assert wss["title"].startswith("The within-cluster sum of squares.")
    assert not converter.problems and not converter.linked


def test_a_download_has_no_links_but_explains_its_own_terms(tmp_path):
    words, terms = glossary.with_glossary([prose(WORDS)], tmp_path)
    assert words.source == "It is stuck, with a high WSS."
    assert terms.source.count("\n- ") == 2 and "- **local optimum.** An ending" in terms.source
    assert len(glossary.with_glossary([prose("No terms.")], tmp_path)) == 1


def test_an_authors_own_glossary_is_published_in_place_of_ours(tmp_path):
    (tmp_path / "glossary.md").write_text("## WSS\n\nMy own words.")
    converter = Converter(tmp_path, [])
    converter.prose(WORDS)
    assert list(converter.linked) == ["glossary.md"]
    assert [cell.source for cell in glossary.with_glossary([prose(WORDS)], tmp_path)] == [WORDS]


def test_a_sentence_about_a_missing_lesson_goes_whole_with_its_terms():
    cell = prose("Stay. For a [swap](glossary.md#swap), see [lesson 12](12_variations.ipynb). Go.")
    assert follow_order([cell], [], None, is_stock=True)[0].source == "Stay. Go."


def test_words_for_the_notebook_are_in_the_download_and_not_on_the_page():
    cells = [prose("Change the line below."), code("k = 3", "notebook-only")]
    cells[0].metadata.tags = ["notebook-only"]
    assert [cell.source for cell in for_page(cells)] == ["k = 3"]
    assert len(for_download(cells)) == 2
