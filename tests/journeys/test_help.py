"""The manual and the glossary, in the window."""

import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from logitlab.messages import speak
from logitlab.resources import manual_folder
from logitlab.ui.menus.help_window import GLOSSARY_PAGE, PAGES, HelpWindow

FOR_DEVELOPERS = {"terms-ko", "terms-zh", "architecture", "speed"}


def opened(user, command):
    user.command(command)
    return user.window.findChild(HelpWindow)


def test_every_page_for_users_is_listed_and_opens_by_a_click(user):
    assert {path.stem for path in manual_folder().glob("*.md")} - FOR_DEVELOPERS == {*PAGES} - {GLOSSARY_PAGE}
    shown = opened(user, "manual")
    for place, name in enumerate(list(PAGES)[:-1]):
        at = shown.pages.visualItemRect(shown.pages.item(place)).center()
        QTest.mouseClick(shown.pages.viewport(), Qt.MouseButton.LeftButton, pos=at)
        title = (manual_folder() / f"{name}.md").read_text("utf-8").partition("\n")[0]
        assert shown.page.toPlainText().startswith(title.removeprefix("# "))


def test_a_search_goes_on_to_other_pages(user):
    shown = opened(user, "glossary")
    assert "Also called recall" in shown.page.toPlainText()
    QTest.keyClicks(shown.search, "Windows-1252\r")
    assert shown.name == "tables" and shown.page.textCursor().selectedText() == "Windows-1252"
    QTest.keyClicks(shown.search, "zzz\r")
    assert shown.verdict.isVisible() and shown.isVisible()


def test_the_chinese_glossary_is_in_the_order_of_its_pinyin(open_window):
    speak("zh")
    text = opened(open_window(), "glossary").page.toPlainText()
    places = [text.index(term) for term in ("standardization", "overfitting", "one-vs-one", "best fit")]
    assert places == sorted(places)  # biao, guo, yi, zui


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading():
    texts = {path.name: path.read_text("utf-8") for path in manual_folder().glob("*.md")}
    for name, text in texts.items():
        for page, section in re.findall(r"\]\(([\w-]+\.md)?(?:#([\w-]+))?\)", text):
            headings = re.findall(r"(?m)^#+ (.*)", texts[page or name])
            slugs = {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
            assert not section or section in slugs, f"{name} links to {page}#{section}"
