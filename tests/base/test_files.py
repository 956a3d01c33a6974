import json
import os
import random
import subprocess
import sys

import pytest

from planbench_tui.base import limits
from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location, ToolError
from planbench_tui.base.files import decode, parse_json, read_text, write_text
from planbench_tui.base.journal import append_lines, read_lines
from planbench_tui.base.markup import fenced, markdown_text, spreadsheet_cell
from planbench_tui.base.parallel import in_processes
from planbench_tui.base.paths import folder_name
from planbench_tui.base.stored import check_version, whole
from planbench_tui.base.text import printable
from planbench_tui.base.yamlfile import parse_yaml

SAVED_AS = {
    "utf-8 mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_text_reads_the_same_however_it_was_saved(save):
    pieces = ["(a)", "1.", "\n", "Théo", "€5", "“x”", "àèìòù", "°", "…", "\x1b[0m", "charset=cp1252"]
    chance = random.Random(1)
    for _ in range(200):
        text = " ".join(chance.choices(pieces, k=chance.choice([1, 2, 3, 10, 40])))
        assert decode(save(text)) == text


@pytest.mark.parametrize("text", ["1. ✅ (a)", "→", "积木", "✓✗ (a) ; Привет"])
def test_a_few_symbols_in_utf_8_are_not_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("answer", ["€5", "积木" * 50 + "abc", "é" * 300, "✓✗→" * 30], ids=lambda text: text[:2])
def test_odd_answers_in_utf_8_are_not_taken_for_another_encoding(answer):
    records = [{"instance_id": number, "llm_raw_response": answer} for number in range(30)]
    text = json.dumps({"task": "t1", "instances": records}, indent=2, ensure_ascii=False)
    assert decode(text.encode()) == text


@pytest.mark.parametrize("data", [b"(a)\0(b)", bytes(range(256)) + b"\x81"], ids=["nul", "binary"])
def test_what_is_not_text_is_refused(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(InputError, match="not a text file"):
        read_text(tmp_path / "file")


def test_utf_16_with_no_mark_is_refused_by_name(tmp_path):
    (tmp_path / "file").write_bytes("(café)".encode("utf-16-le"))
    with pytest.raises(InputError, match="UTF-16 with no byte-order mark"):
        read_text(tmp_path / "file")


def test_bundled_data_opens_without_importing_the_detector(tmp_path):
    program = (
        "import sys; from planbench_tui.workspace.workspace import open_workspace;"
        "open_workspace().config('blocksworld').problem(2); print('charset_normalizer' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).strip() == "False"


def test_yaml_keys_are_text_and_keep_their_lines():
    loaded = parse_yaml("a: 1\npredicates:\n\ton: yes\n", "c.yaml")
    assert loaded.data == {"a": 1, "predicates": {"on": "yes"}}
    assert loaded.locate("predicates", "ON").line == 3


def test_a_yaml_tag_runs_nothing(tmp_path):
    parse_yaml(f"a: !!python/object/apply:os.mkdir ['{tmp_path}/ran']", "c.yaml")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40)), "aliases"),
        ("[" * 500 + "]" * 500, "nested"),
        ("a: {} b\n", "not valid YAML"),
    ],
    ids=["aliases", "nesting", "braces"],
)
def test_absurd_yaml_is_refused_at_its_line(text, reason):
    with pytest.raises(InputError, match=reason) as caught:
        parse_yaml(text, "c.yaml")
    assert caught.value.location.line


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(limits.TEXT_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        read_text(tmp_path / "big")


def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_text(tmp_path / "out/file", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ToolError, match="No space"):
        write_text(tmp_path / "out/file", "new")
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["old"]


def test_a_line_cut_short_spoils_no_other(tmp_path):
    (tmp_path / "log").write_text('{"a": 1}\n{"b": ')
    append_lines(tmp_path / "log", {"c": 3})
    assert read_lines(tmp_path / "log") == [{"a": 1}, {"c": 3}]


@pytest.mark.parametrize("name", ["../../etc", "..", "/abs", "a\\b", "c:d", ""])
def test_an_outside_name_is_one_folder(name, tmp_path):
    assert (tmp_path / folder_name(name)).resolve().parent == tmp_path.resolve()


def test_outside_text_stays_text():
    assert printable("a\x1b[2Jb\x07\u202ec\n") == "abc\n"
    assert markdown_text("<b>|x|\n[a](b)") == r"\<b\>\|x\| \[a\](b)"
    assert fenced("```\nx").startswith("````text\n")
    assert [spreadsheet_cell(each) for each in ("=1", " @a", "a", -1)] == ["'=1", "' @a", "a", -1]


def test_work_in_processes_comes_back_in_order_and_a_failure_is_raised_here():
    assert list(in_processes(abs, [-3, -1, -2], 2, Cancel())) == [3, 1, 2]
    with pytest.raises(TypeError):
        list(in_processes(abs, [1, "x"], 2, Cancel()))


@pytest.mark.parametrize("text", ["a:\n\tb: 1\n\tc: 2\n", "a:\n    b: 1\n\tc: 2\n", "a:\n\xa0\xa0b:\xa01\n  c: 2\n"])
def test_yaml_laid_out_with_other_spaces(text):
    assert parse_yaml(text, "c.yaml").data == {"a": {"b": 1, "c": 2}}


def test_a_tab_that_does_not_line_up_with_the_spaces_is_named():
    with pytest.raises(InputError, match="indented with a tab") as caught:
        parse_yaml("a:\n  b: 1\n\tc: 2\n", "c.yaml")
    assert caught.value.location.line == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [("```json\n{}", "fence"), ("[1,]", "comma"), ("// a\n1", "comment"), (" ", "empty"), ('{"a', "breaks off")],
)
def test_faulty_json_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_json(text, "a.json")


def test_a_version_in_any_spelling_and_one_that_is_too_new():
    assert [whole(each) for each in (2, 2.0, " 2", "two", 2.5, True)] == [2, 2, 2, None, None, None]
    with pytest.raises(InputError, match="newer release"):
        check_version("2", 1, Location("file"))
