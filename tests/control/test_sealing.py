"""A page holds another machine's key sealed, and can learn nothing of it."""

from watcher.control.remote.sealing import sealed, unsealed

KEY, SECRET = "the-key-of-the-far-machine", "a secret"


def test_a_sealed_key_opens_only_with_its_secret_and_for_its_machine():
    text = sealed(KEY, SECRET, "devbox")
    assert unsealed(text, SECRET, "devbox") == KEY
    assert (unsealed(text, "another", "devbox"), unsealed(text, SECRET, "laptop")) == ("", "")
    assert text != sealed(KEY, SECRET, "devbox")


def test_a_changed_text_opens_to_nothing():
    """If it opened to a changed key, a phone could tell each letter by whether that key is refused for its form."""
    prefix, digits = sealed(KEY, SECRET, "devbox").split(".")
    data = bytes.fromhex(digits)
    flipped = [data[:place] + bytes([byte ^ 1]) + data[place + 1 :] for place, byte in enumerate(data)]
    shortened = [data[:length] for length in range(len(data))]
    changed = [*flipped, *shortened, data + b"a"]
    assert {unsealed(f"{prefix}.{one.hex()}", SECRET, "devbox") for one in changed} == {""}
