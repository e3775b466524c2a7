import pytest

from manille._engine import weight_files


def test_weights_say_what_made_them_and_damage_is_noticed(tmp_path):
    weight_files.write_weights("some", b"\n\1\2", "a test", tmp_path)
    whole = (tmp_path / "some.bin").read_bytes()
    assert b"made-by=a test\n" in whole
    assert weight_files.read_weights("some", tmp_path) == b"\n\1\2"
    for damaged in (whole[:-1], whole[:-1] + b"\3", b""):
        (tmp_path / "some.bin").write_bytes(damaged)
        with pytest.raises(RuntimeError, match="damaged"):
            weight_files.read_weights("some", tmp_path)
