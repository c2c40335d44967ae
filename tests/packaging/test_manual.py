"""Every command that the README, the docs and --help show works as it is written, with the installed program."""

import pytest

from manual import make_stand_ins, shown_commands, try_command


@pytest.fixture(scope="module")
def stand_ins(prefix, tmp_path_factory):
    return make_stand_ins(prefix / "bin", tmp_path_factory.mktemp("stand-ins"))


def test_the_commands_are_found():
    assert {"tafoni belt -o out/", "tafoni presets scatter"} <= set(shown_commands())


@pytest.mark.parametrize("command", shown_commands())
def test_it_works(command, prefix, stand_ins, tmp_path):
    try_command(command, prefix / "bin", stand_ins, tmp_path / "work")
