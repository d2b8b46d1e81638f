"""Which language a command speaks."""

import json
import re
import shutil

import pytest
from babel.messages import Catalog

from logitlab import languages
from logitlab.cli import main
from logitlab.languages import first_known
from tests import catalogues

SCRIPTS = {"zh": "[\u4e00-\u9fff]", "ko": "[가-힣]"}


def spoken(text):
    return next((code for code, script in SCRIPTS.items() if re.search(script, text)), "en")


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        (["ko_KR.UTF-8"], "ko"),
        (["zh-Hans-CN"], "zh"),
        (["ZH_cn.GB18030@stroke"], "zh"),
        (["fr_FR", "ko", "en"], "ko"),
        (["en_GB", "zh"], "en"),
        (["C.UTF-8"], "en"),
        (["kok_IN", "", "../zh"], None),
    ],
)
def test_a_systems_name_for_a_language_is_understood(wanted, code):
    assert first_known(wanted) == code


@pytest.mark.parametrize(
    ("environment", "arguments", "code"),
    [
        ({"LANG": "ko_KR.UTF-8"}, "fit circle", "ko"),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "zh_CN.UTF-8"}, "fit circle", "zh"),
        ({"LANG": "ko_KR.UTF-8", "LANGUAGE": "fr:en"}, "fit circle", "en"),
        ({"LANG": "de_DE.UTF-8"}, "fit circle", "en"),
        ({"LANG": "ko_KR.UTF-8"}, "fit circle --language en", "en"),
        ({}, "fit --language=zh circle", "zh"),
        ({}, "--language KO fit circle", "ko"),
    ],
)
def test_the_report_follows_the_option_or_the_system(monkeypatch, capsys, environment, arguments, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert main(arguments.split()) == 0
    assert spoken(capsys.readouterr().out) == code


@pytest.mark.parametrize("arguments", ["fit circle --language", "fit circle --language fr", "--language="])
def test_an_unknown_language_is_refused_with_those_that_exist(capsys, arguments):
    assert main(arguments.split()) == 2
    assert "en, ko, zh" in capsys.readouterr().err


@pytest.mark.parametrize("code", SCRIPTS)
@pytest.mark.parametrize("command", ["", "fit", "export", "mark"])
def test_help_has_no_english_heading(capsys, command, code):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help", "--language", code])
    text = capsys.readouterr().out
    assert spoken(text) == code and "--language" in text
    assert not re.search("usage|options|arguments|default|show ", text)


@pytest.mark.parametrize("code", SCRIPTS)
@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "circle --degree",
        "circle --degree x",
        "circle --model x",
        "circle --x",
        "circle --json=1",
        "nowhere.csv",
    ],
)
def test_an_error_has_no_english_phrase(capsys, arguments, code):
    assert main(["fit", *arguments.split(), "--language", code]) == 2
    message = capsys.readouterr().err
    assert spoken(message) == code and not re.search("[a-z]{3} [a-z]{3}|argument", message)


@pytest.mark.parametrize("code", SCRIPTS)
def test_json_differs_only_in_the_sentences_of_its_notices(capsys, code):
    def result(language):
        assert main(["fit", "halfplane", "--penalty", "none", "--json", "--language", language]) == 0
        found = json.loads(capsys.readouterr().out)
        return found.pop("notices"), found

    (english, expected), (notices, found) = result("en"), result(code)
    assert found == expected and notices.keys() == english.keys() != set()
    assert {*map(spoken, notices.values())} == {code}


def test_a_new_catalogue_is_a_new_language(tmp_path, monkeypatch, capsys):
    shutil.copy(catalogues.FOLDER / "zh.mo", tmp_path)
    monkeypatch.setattr(languages, "resource", lambda _, *parts: tmp_path.joinpath(*parts))
    catalogue = catalogues.updated(Catalog("zh_TW"), catalogues.template())
    catalogue.get("Rows", "how many").string, catalogue["Model"].string = "列數", "{broken"
    catalogues.save(catalogue, tmp_path / "zh_TW.po")
    monkeypatch.setenv("LANGUAGE", "zh-Hant-TW")
    assert main(["fit", "circle"]) == 0
    report = capsys.readouterr().out
    assert report.startswith("列數") and "Model" in report
