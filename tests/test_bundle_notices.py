"""The bundle cannot be built if a library in it has no licence to show."""

import json
import sys

import pytest

from bundling.notices import notices


def test_the_readers_and_the_typesetter_have_their_licences():
    names = ("pyreadstat", "narwhals", "ziamath", "ziafont", "latex2mathml")
    text = notices([(name, "", "PYMODULE") for name in names])
    for words in (*names, "ReadStat license", "Ronie Martinez", "STIX Fonts Project", "Bitstream Vera"):
        assert words in text


def test_a_library_from_conda_has_its_licence_or_stops_the_build(tmp_path, monkeypatch):
    package = {
        "name": "libzip",
        "version": "2",
        "files": ["bin/zip.dll"],
        "extracted_package_dir": str(tmp_path),
    }
    for folder in ("conda-meta", "info/licenses"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "conda-meta/libzip.json").write_text(json.dumps(package))
    (tmp_path / "LICENSE_PYTHON.txt").touch()
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    entries = [("zip.dll", str(tmp_path / "bin/zip.dll"), "BINARY")]
    assert "libzip" not in notices([])
    with pytest.raises(LookupError, match="libzip is in the app"):
        notices(entries)
    (tmp_path / "info/licenses/COPYING").write_text("Zip as you please.")
    assert "Zip as you please." in notices(entries)
