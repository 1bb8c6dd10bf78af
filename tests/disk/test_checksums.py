import io
import random
from functools import reduce
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from watcher.disk.checksums import Checksum, unchanged_start

DATA = random.Random(0).randbytes(3 * 4096 + 100)
OFFSETS = st.integers(0, len(DATA) - 1)


@given(st.lists(OFFSETS, max_size=6))
def test_the_pieces_make_no_difference(cuts):
    pieces = [DATA[start:end] for start, end in pairwise([0, *sorted(cuts), len(DATA)])]
    checksum = reduce(Checksum.plus, pieces, Checksum())
    assert unchanged_start(io.BytesIO(DATA + b"appended"), len(DATA), checksum.value) == checksum


@given(OFFSETS)
def test_a_changed_byte_and_a_shorter_file_are_noticed(offset):
    value = Checksum().plus(DATA).value
    changed = DATA[:offset] + bytes([DATA[offset] ^ 1]) + DATA[offset + 1 :]
    assert [unchanged_start(io.BytesIO(data), len(DATA), value) for data in (changed, DATA[:offset])] == [None, None]
