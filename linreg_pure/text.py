"""Users' text on its way to a terminal or a picture."""

import sys


def printable(text: str) -> str:
    """The text with every character that could steer a terminal spelled out."""
    hidden = ((0, 0x1F), (0x7F, 0x9F), (0x2028, 0x202E), (0x2066, 0x2069), (0xD800, 0xDFFF))
    return "".join(
        f"\\u{ord(c):04x}" if any(low <= ord(c) <= high for low, high in hidden) else c
        for c in text
    )


def showable(text: str) -> str:
    """The text with what standard output cannot encode spelled out, so that it always prints."""
    encoding = getattr(sys.stdout, "encoding", None)
    if not encoding:
        return text
    if not "²".encode(encoding, "ignore").decode(encoding):
        text = text.replace("²", "^2")
    return text.encode(encoding, "backslashreplace").decode(encoding)
