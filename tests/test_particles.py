"""The expected forms are those of reading each word aloud."""

import pytest

from logitlab.lessons.text import Blank, filled
from logitlab.messages import tr, tr_count

PAIRS = "{a}은(는) {a}이(가) {a}을(를) {a}과(와) {a}(으)로 {a}(이)라고"
AFTER = {
    "vowel": ("는", "가", "를", "와", "로", "라고"),
    "ㄹ": ("은", "이", "을", "과", "로", "이라고"),
    "consonant": ("은", "이", "을", "과", "으로", "이라고"),
    "unknown": ("은(는)", "이(가)", "을(를)", "과(와)", "(으)로", "(이)라고"),
}
WORDS = {
    "vowel": ["나이", "2", "0.25", "19", "75%", "A", "k", "x₂", "SGD", "“정확도”", "rank[4]"],
    "ㄹ": ["모델", "손실", "1", "0.7", "28", "x₁", "L1", "URL", "R", "\u1106\u1169\u1103\u1166\u11af"],
    "consonant": ["양성", "점", "0", "10", "1,000", "3", "0.6", "kNN", "SVM", "n"],
    "unknown": ["setosa", "年龄", "", "…", "–", "σ"],
}


@pytest.mark.parametrize(("word", "ending"), [(word, end) for end, words in WORDS.items() for word in words])
def test_a_particle_agrees_with_the_word_before_it(word, ending):
    assert tr(PAIRS, a=word) == " ".join(word + particle for particle in AFTER[ending])


def test_quotes_and_formats_may_stand_between():
    assert tr("“{name}”을(를) {n:.1f}(으)로", name="키", n=3) == "“키”를 3.0으로"
    assert tr_count("{count}이(가)", "{count}이(가)", 1002) == "1,002가"


def test_a_users_text_is_left_alone():
    assert tr("{name}입니다", name="{x}을(를) 키을(를)") == "{x}을(를) 키을(를)입니다"


def test_a_lessons_live_number_takes_its_particle():
    text = "**{loss}**은(는) {loss:2}(으)로"
    assert filled(text, {Blank("loss"): "0.32", Blank("loss", 1): "0.13"}) == "0.32는 0.13으로"
