"""The manual and the glossary, read from the app's own files."""

from html import escape
from itertools import product
from pathlib import Path

from PySide6.QtCore import QCollator, QLocale, QMimeData, QRegularExpression, Qt, QUrl
from PySide6.QtGui import QImage, QTextBlockFormat, QTextCursor, QTextDocument, QTextLength, QTextTable
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from logitlab.lessons.glossary import GLOSSARY
from logitlab.line_breaks import JOINER, unbroken, without_marks
from logitlab.messages import language, tr, tr_later
from logitlab.resources import manual_folder
from logitlab.ui.theme import BODY, theme
from logitlab.ui.widgets import column, describe, label, row

GLOSSARY_PAGE = "glossary"
PAGES = {
    "using": tr_later("Using LogitLab"),
    "look-inside": tr_later("Look inside"),
    "three-dimensions": tr_later("In three dimensions"),
    "comparing": tr_later("Comparing models"),
    "tables": tr_later("Tables"),
    "teaching": tr_later("Teaching"),
    "homework": tr_later("Homework"),
    "exporting": tr_later("Exporting"),
    "files": tr_later("Saving and recovery"),
    "mathematics": tr_later("The mathematics"),
    "statistics": tr_later("Statistics"),
    "command-line": tr_later("The command line"),
    "languages": tr_later("Languages"),
    "installing": tr_later("Installing"),
    GLOSSARY_PAGE: tr_later("Glossary"),
}
_PICTURE_WIDTH = 640


def _glossary_html() -> str:
    """In another language, each term has the English beside it."""
    lines, alphabet = [], QCollator(QLocale(language()))  # which puts Chinese in the order of its pinyin
    for term in sorted(GLOSSARY, key=lambda each: alphabet.sortKey(tr(each))):
        english = "" if tr(term) == term else f"<br>{escape(term)}"
        lines.append(
            f"<tr><td><b>{escape(unbroken(tr(term)))}</b>{english}</td><td>{escape(unbroken(tr(GLOSSARY[term])))}</td></tr>"
        )
    return f"<h1>{escape(tr(PAGES[GLOSSARY_PAGE]))}</h1><table>{''.join(lines)}</table>"


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        image = QImage(str(manual_folder() / QUrl(name).path()))
        ratio = self.devicePixelRatioF()
        image = image.scaledToWidth(round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def createMimeDataFromSelection(self) -> QMimeData:
        marked, content = self.textCursor().selection(), QMimeData()
        content.setText(without_marks(marked.toPlainText()))
        content.setHtml(without_marks(marked.toHtml()))
        return content

    def show_page(self, name: str, section: str = "") -> None:
        if name == GLOSSARY_PAGE:
            self.setHtml(_glossary_html())
        else:
            self.setMarkdown((manual_folder() / f"{name}.md").read_text("utf-8"))
        self._space_out()
        self._scroll_to(section)

    def _space_out(self) -> None:
        block = self.document().begin()
        while block.isValid():
            cursor, room = QTextCursor(block), QTextBlockFormat()
            if not (cursor.currentTable() or block.blockFormat().nonBreakableLines()):
                room.setTopMargin(theme().px(22 if block.blockFormat().headingLevel() else 9))
                cursor.mergeBlockFormat(room)
            block = block.next()
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setCellPadding(theme().px(5))
                look.setBorder(0)
                look.setTopMargin(theme().px(9))
                look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
                table.setFormat(look)
                for line, place in product(range(0, table.rows(), 2), range(table.columns())):
                    stripe = table.cellAt(line, place).format()
                    stripe.setBackground(theme().colour("window"))
                    table.cellAt(line, place).setFormat(stripe)

    def _scroll_to(self, section: str) -> None:
        block = self.document().begin()
        while section and block.isValid():
            words = "".join(each for each in block.text().lower() if each.isalnum() or each in " -")
            if block.blockFormat().headingLevel() and words.replace(" ", "-") == section:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top))
            block = block.next()


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("LogitLab’s manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.name = ""
        self.search, self.pages = QLineEdit(placeholderText=tr("Search")), QListWidget()
        self.page, self.verdict = _Page(openLinks=False), label(role="muted", wrap=True)
        describe(self.search, tr("Search"), tr("Press Enter for the next place that has these words."))
        describe(self.pages, tr("Pages"), tr("The manual’s pages."))
        self.page.setAccessibleName(tr("The page"))
        self.page.setFont(theme().font(BODY + 1))
        self.page.document().setDocumentMargin(theme().px(18))
        self.pages.addItems(list(map(tr, PAGES.values())))
        self.pages.setSpacing(3)
        for each in (self.search, self.pages, self.verdict):
            each.setFixedWidth(theme().px(190))
        self.pages.currentTextChanged.connect(lambda _: self.open_page(list(PAGES)[self.pages.currentRow()]))
        self.page.anchorClicked.connect(self._follow)
        self.search.returnPressed.connect(self._find_next)
        self.setLayout(
            row(column(self.search, self.verdict, self.pages), self.page, spacing=10, margins=(10,))
        )
        self.verdict.hide()
        self.resize(min(theme().px(980), parent.width()), parent.height() - 40)

    def open_page(self, name: str, section: str = "") -> None:
        self.name = name
        self.page.show_page(name, section)
        self.pages.blockSignals(True)
        self.pages.setCurrentRow(list(PAGES).index(name) if name in PAGES else -1)
        self.pages.blockSignals(False)

    def _follow(self, link: QUrl) -> None:
        name = Path(link.path()).stem or self.name
        if link.isRelative() and (manual_folder() / f"{name}.md").is_file():
            self.open_page(name, link.fragment())

    def _find_next(self) -> None:
        """On this page, and then on those after it."""
        words, names, start = self.search.text().strip(), list(PAGES), self.name
        wanted = QRegularExpression(f"{JOINER}?".join(map(QRegularExpression.escape, words)))
        first = names.index(start) + 1 if start in names else 0
        is_found = self.page.find(wanted, QTextDocument.FindFlag(0))
        for name in (*names[first:], *names[:first]):
            if is_found:
                break
            self.open_page(name)
            is_found = self.page.find(wanted, QTextDocument.FindFlag(0))
        self.verdict.setText(tr("No page has “{words}”.", words=words))
        self.verdict.setHidden(is_found)
