import hashlib
from html.parser import HTMLParser

from gyoji_domain.audit.verify import verify_record
from tests.domain.audit.commands import NAMES, STATEMENT, hostile_game, hostile_record, run, saved
from tests.domain.audit.games import OUTSIDER, copy_of, forged, seated


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [value for attribute, value in self.attributes if attribute == name]


def audit(capsys, file, *options):
    report = file.with_suffix(".html")
    return run(capsys, "audit", file, "-o", report, *options)[0], Page(report)


def test_a_report_has_the_verdict_the_disputes_and_the_timeline(capsys, tmp_path):
    file, versions = hostile_record(tmp_path), len(hostile_game().commits)
    status, page = audit(capsys, file)
    assert status == 0
    assert all(claim.text in page.text for claim in verify_record(file.read_bytes()).claims)
    assert hashlib.sha256(file.read_bytes()).hexdigest() in page.text
    for phrase in ("Why event", "Settled at version", "Decided again: Refused.", "Still open."):
        assert page.text.count(phrase) == 1
    assert "Taken back by version" in page.text
    assert page.values("id") == [f"v{version}" for version in range(1, versions + 1)]


def test_a_report_is_as_private_as_its_record(capsys, tmp_path):
    run(capsys, "audit", hostile_record(tmp_path), "-o", report := tmp_path / "report.html")
    assert report.stat().st_mode & 0o777 == 0o600


def test_players_text_stays_text_and_the_page_needs_nothing_else(capsys, tmp_path):
    _, page = audit(capsys, hostile_record(tmp_path))
    assert NAMES[0] in page.text
    assert STATEMENT.splitlines()[0] in page.text
    assert not {"\x1b", "\u202e"} & set(page.text)
    assert not {"script", "img", "link"} & page.tags
    assert {link.removeprefix("#") for link in page.values("href")} <= set(page.values("id"))


def test_a_report_can_be_in_japanese(capsys, tmp_path):
    _, page = audit(capsys, hostile_record(tmp_path), "--lang", "ja")
    assert page.values("lang") == ["ja"]
    assert all(word in page.text for word in ("監査報告書", "未解決", "再判定", "巻き戻し"))


def test_an_unsound_record_exits_1_and_still_gets_its_report(capsys, tmp_path):
    status, page = audit(capsys, hostile_record(tmp_path), "--server-key", OUTSIDER.public_key)
    assert (status, "Do not rely on them." in page.text) == (1, True)
    record, commits = copy_of(seated("sheep"))
    commits[1].events[-1].sheep.card_played.card_id = "merge"
    status, page = audit(capsys, saved(tmp_path, forged(record, commits)))
    assert status == 1
    assert all(words in page.text for words in ("Expected", "card_played", "too damaged"))


def test_the_record_is_never_overwritten_by_its_report(capsys, tmp_path):
    file = hostile_record(tmp_path)
    before = file.read_bytes()
    assert run(capsys, "audit", file, "-o", file)[0] == 2
    assert file.read_bytes() == before
