"""The reader keeps pyspellchecker's word counts in a smaller form of its own."""

from itertools import islice

from spellchecker import SpellChecker

from referee.reader.lexicon import uses


def test_it_gives_the_librarys_own_counts():
    library = SpellChecker(distance=1)
    sample = [*islice(library.word_frequency.keys(), 0, None, 50), "Zebra", "fiancé", "qqq", "", 'a"b', "\ud800"]
    assert [uses(word) for word in sample] == [library[word] for word in sample]
