from tests.whole.surface import recorded, surface


def missing(wanted, found):
    return [
        (name, sorted(words - found.get(name, set())))
        for name, words in wanted.items()
        if name not in found or words - found[name]
    ]


def test_nothing_that_was_released_is_gone_and_nothing_new_is_unrecorded():
    now, promised = surface(), recorded()
    assert missing(promised, now) == [], "Programs and campaign files rely on these."
    assert missing(now, promised) == [], "Record these: python -m tests.whole.surface"
