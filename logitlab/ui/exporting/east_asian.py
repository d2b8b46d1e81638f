"""Mends to the Chinese and Korean text that Qt writes into PDF and SVG."""

import re
from html import unescape
from unicodedata import normalize

from logitlab.ui.theme import FONT_FAMILY, text_width
from logitlab.wording import ISOLATES, isolated

# Signs that share a glyph with a common character. Unicode itself says so only of Kangxi's radicals.
_SHARED = str.maketrans(
    "⺦⺃⺂⻲⺅⺉⻧⺐⺏⺒⺓⺕⺔⺖⼾⺘⺙⻫⺛⺞⺠⺡⺣⺤⺨⺭⻯⺯⺰⺱⺹⺺㬵⺾"
    "⻂⻅⻆⻈⻉⻋⻌⻐⻑⻒⻓⻔⻖⻘⻙⻚⻛⻜⻝⻟⻠⻢⻣⻤⻥⻦⻨⻩⻪⻬⻮⻰⻱〜",
    "丬乚乛亀亻刂卤尢尣巳幺彐彑忄户扌攵斉旡歺民氵灬爫犭礻竜糹纟罓耂肀胶艹"
    "衤见角讠贝车辶钅長镸长门阝青韦页风飞食飠饣马骨鬼鱼鸟麦黄黾齐齿龙龜～",
)
_MEANT = {code: normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)} | {
    code: chr(meant) for code, meant in _SHARED.items()
}
_GLYPH_LIST = re.compile(rb"beginbfrange\n[<>\[\]0-9A-F\s]*endbfrange")
_CHARACTER = re.compile(rb"<([0-9A-F]{4})>(?=[^\[\]]*\])")
_RUN = re.compile(
    r'([^>]*) x="([^"]+)"([^>]* font-size="([^"]+)" font-weight="(\d+)"[^>]*)>([^<]*)</text>\s*'
)


def searchable(pdf: bytes) -> bytes:
    """Qt names a glyph by its first character, so 一 and 长 would be copied and searched for as radicals."""

    def meant(found: re.Match[bytes]) -> bytes:
        code = int(found[1], 16)
        return b"<%04X>" % ord(_MEANT.get(code, chr(code)))  # as long as before, so nothing moves

    return _GLYPH_LIST.sub(lambda glyphs: _CHARACTER.sub(meant, glyphs[0]), pdf)


def with_whole_lines(svg: bytes) -> bytes:
    """Qt places each font's part of a line by itself. In a viewer's other fonts, they would overlap."""
    if not any(bytes([first]) in svg for first in range(0xE3, 0xEE)):  # of those scripts, in UTF-8
        return svg
    done, *parts = svg.split(b"<text ")
    pieces, words, look, end = [done], "", "", 0.0
    for part in parts:
        text, closing, rest = part.partition(b"</text>")
        if run := _RUN.match((text + closing).decode()):
            before, x, after, size, weight, own = run.groups()
            line = unescape(words + own)
            goes_on = before + after == look and abs(float(x) - end) < float(size) / 4
            if goes_on and isolated(line) == line and ISOLATES[0] not in line:
                words += own
                pieces[-1] = pieces[-1].rpartition(b"</text>")[0] + own.encode() + closing + rest
            else:
                words = own
                pieces.append(part)
            end = float(x) + text_width(unescape(own), round(float(size)), int(weight) > 500)
        else:
            pieces.append(part)
        look = before + after if run and FONT_FAMILY in after and not rest.strip() else ""
    return b"<text ".join(pieces)
