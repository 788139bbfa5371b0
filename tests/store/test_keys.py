import hmac

import pytest

from referee.store.files import StoreError
from referee.store.keys import KEY_FILE, RootKeys, SealError


def test_derivation_is_fixed_for_good():
    message = b"s\0\0\0\4game" + b"i\0\0\0\00212" + b"b\0\0\0\1\xff"
    assert RootKeys(b"r" * 32, {1: b"k" * 32}).derive("game", 12, b"\xff") == hmac.digest(b"r" * 32, message, "sha256")


def test_labels_do_not_run_together():
    keys, lists = RootKeys.generate(), [("ab", "c"), ("a", "bc"), ("abc",), (1,), ("1",), (b"1",), (), ("",)]
    assert len({keys.derive(*labels) for labels in lists}) == len(lists)


def test_a_sealed_value_opens_only_whole_and_in_its_place():
    keys = RootKeys.generate()
    blob = keys.seal(b"Rally 3", "g1", 0)
    assert keys.open(blob, "g1", 0) == b"Rally 3"
    assert b"Rally" not in blob and blob != keys.seal(b"Rally 3", "g1", 0)
    for elsewhere in (lambda: keys.open(blob, "g1", 1), lambda: RootKeys.generate().open(blob, "g1", 0)):
        with pytest.raises(SealError):
            elsewhere()
    for at in range(len(blob)):
        for damaged in (blob[:at], blob[:at] + bytes([blob[at] ^ 1]) + blob[at + 1 :]):
            with pytest.raises(SealError):
                keys.open(damaged, "g1", 0)


def test_the_key_file_is_private_and_never_overwritten_by_accident(tmp_path):
    keys = RootKeys.generate()
    keys.save(tmp_path)
    with pytest.raises(FileExistsError):
        RootKeys.generate().save(tmp_path)
    assert (tmp_path / KEY_FILE).stat().st_mode & 0o777 == 0o600
    assert RootKeys.load(tmp_path).open(keys.seal(b"x")) == b"x"


@pytest.mark.parametrize(
    ("text", "words"),
    [("{", "damaged"), ("[]", "damaged"), ('{"format": 2}', "newer"), ('{"format": 1, "salt": ""}', "does not know")],
)
def test_a_bad_key_file_is_explained(text, words):
    with pytest.raises(StoreError, match=words):
        RootKeys.parse(text.encode())
