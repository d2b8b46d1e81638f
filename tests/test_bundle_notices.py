"""The bundle cannot be built if a library in it has no licence to show."""

from bundling.notices import notices


def test_the_readers_and_the_typesetter_have_their_licences():
    names = ("pyreadstat", "narwhals", "ziamath", "ziafont", "latex2mathml")
    text = notices([(name, "", "PYMODULE") for name in names])
    for words in (*names, "ReadStat license", "Ronie Martinez", "STIX Fonts Project", "Bitstream Vera"):
        assert words in text
