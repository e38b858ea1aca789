"""A save is replaced whole or not at all, and a bad one is never written over."""

import errno
import json
import os
import shutil
import stat
from pathlib import Path

import filelock
import pytest
from tinydb import TinyDB

from encounters.core.wording import Refusal
from encounters.storage.fights import FORMAT
from encounters.storage.files import backup_of, write_atomically
from encounters.storage.home import Home
from encounters.table.encounter import rules_file
from tests.contract.cast import Fight


@pytest.fixture
def path(fight, home):
    fight.run("damage Grak 1")
    return home.fight("fight")


def failing(number):
    def fail(*args, **kwargs):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_save_is_an_ordinary_tinydb_file_in_any_locale(fight, path):
    fight.run("note Größe ✗ 🐉")
    with TinyDB(path, access_mode="r", encoding="ascii") as database:
        assert database.table("header").get(doc_id=1)["format"] == FORMAT.version
        assert database.table("journal").all()[-1]["line"] == "note 'Größe' '✗' '🐉'"


def test_the_undo_history_is_saved_too(fight):
    fight.run("damage Grak 1\ndamage Grak 2\nundo\nundo")
    assert fight.reopened().run("redo").life("Grak") == 11


def test_the_file_is_on_the_disk_before_it_takes_the_old_ones_place(fight, path, monkeypatch):
    old, meanwhile = path.read_bytes(), []

    def fsync(descriptor):
        if stat.S_ISREG(os.fstat(descriptor).st_mode):
            meanwhile.append(path.read_bytes())

    monkeypatch.setattr(os, "fsync", fsync)
    fight.run("next")
    assert meanwhile == [old] == [backup_of(path).read_bytes()]


def test_the_folder_is_synced_after_the_rename(fight, path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd), path.read_bytes())))
    fight.run("next")
    last, content = synced[-1]
    assert os.path.samestat(last, path.parent.stat())
    assert content == path.read_bytes()


def test_new_folders_and_files_are_the_owners_alone(tmp_path, rules):
    mask = os.umask(0)
    try:
        home = Home(tmp_path / "deep" / "data")
        fight = Fight(home, rules).run("add Ork ini=1\nkeep Ork name=Zogg").run("start")
        rules_file(home, rules).save("")
        home.copy(fight.encounter.name, "copy")
        home.discard("copy")
    finally:
        os.umask(mask)
    made = [tmp_path / "deep", *(tmp_path / "deep").rglob("*")]
    assert len(made) > 8
    assert [path for path in made if path.stat().st_mode & 0o077] == []


def test_a_save_that_was_opened_to_others_stays_so(fight, path):
    path.chmod(0o640)
    fight.run("next")
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


@pytest.mark.parametrize(
    ("owner", "call", "number"),
    [
        (os, "fsync", errno.ENOSPC),
        (Path, "replace", errno.ENOSPC),
        (Path, "mkdir", errno.EROFS),
        (filelock.FileLock, "acquire", errno.EACCES),
    ],
)
def test_a_failed_save_keeps_the_old_file_and_can_be_tried_again(fight, path, owner, call, number):
    old = path.read_bytes()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, call, failing(number))
        why = fight.refusal("damage Grak 5")
    assert f"Not saved ({os.strerror(number)}): {path}" in why
    assert path.read_bytes() == old
    assert not list(path.parent.glob("*.tmp"))
    assert fight.run("damage Grak 2").reopened().life("Grak") == 9


def test_a_file_system_without_hard_links_still_saves(fight, monkeypatch):
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    assert fight.run("damage Grak 2").reopened().life("Grak") == 10


def test_a_folder_that_may_not_be_read_says_so(fight):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "stat", failing(errno.EACCES))
        why = fight.refusal("next")
    assert "cannot be read: Permission denied" in why


def edited(change):
    def spoil(data):
        tables = json.loads(data)
        change(tables)
        return json.dumps(tables).encode()

    return spoil


DAMAGE = {
    "empty": lambda data: b"",
    "no tables": lambda data: b"{}",
    "a list": lambda data: b"[]",
    "cut off": lambda data: data[: len(data) // 2],
    "zeros": lambda data: bytes(len(data)),
    "no UTF-8": lambda data: data.replace(b"Grak", b"Gr\xe4k"),
    "nested": lambda data: b'{"a":{"1":{"b":' + b"[" * 100_000,
    "no header": edited(lambda tables: tables.pop("header")),
    "no journal": edited(lambda tables: tables.pop("journal")),
    "a gap": edited(lambda tables: tables["journal"].pop("2")),
    "other rules": edited(lambda tables: tables["header"]["1"].update(rules="chess")),
    "undo first": edited(lambda tables: tables["journal"].update({"1": {"type": "undo"}})),
    "a stranger": lambda data: data.replace(b'"id":3}', b'"id":9}'),
    "a wrong type": lambda data: data.replace(b'"round":1', b'"round":"one"'),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_save_is_refused_and_the_earlier_copy_is_named(fight, path, kind):
    spoilt = DAMAGE[kind](path.read_bytes())
    path.write_bytes(spoilt)
    for _ in range(2):
        with pytest.raises(Refusal) as refused:
            fight.reopened()
        assert str(refused.value).startswith(f"{path} is damaged")
        assert str(backup_of(path)) in str(refused.value)
    assert path.read_bytes() == spoilt
    shutil.copy(backup_of(path), path)
    assert fight.run("damage Grak 2").reopened().life("Grak") == 10


@pytest.mark.parametrize("kind", ["empty", "no tables", "cut off", "no journal", "a gap"])
def test_an_open_fight_does_not_write_over_damage(fight, path, kind):
    spoilt = DAMAGE[kind](path.read_bytes())
    path.write_bytes(spoilt)
    assert "is damaged" in fight.refusal("next")
    assert "is damaged" in fight.refusal("next")
    assert path.read_bytes() == spoilt


def test_a_newer_save_is_left_alone(fight, path, home):
    newer = path.read_bytes().replace(b'"format":3', b'"format":4')
    path.write_bytes(newer)
    assert "from a newer Kampfrunde" in fight.refusal("next")
    assert "from a newer Kampfrunde" in str(home.fights()[0].header)
    assert path.read_bytes() == newer


def test_a_save_deleted_under_an_open_fight_comes_back_whole(fight, path):
    path.unlink()
    assert fight.run("next").reopened().log() == fight.log()


def test_a_fight_keeps_its_rule_system(fight, table, rules):
    with pytest.raises(Refusal, match="is played under"):
        table("dsa" if rules == "3w6" else "3w6")


def test_a_large_file_keeps_the_one_before_as_its_backup(tmp_path):
    path = tmp_path / "large.json"
    for letter in b"abc":
        write_atomically(path, bytes([letter]) * 2_000_000, backup=True)
    assert (set(path.read_bytes()), set(backup_of(path).read_bytes())) == (set(b"c"), set(b"b"))
