"""The table page's data as one short string, for a link's fragment or for the page itself."""

import base64
import json
import zlib

from referee.rules.model.events import Facts

VERSION = 1  # raise it, and that in web/table/unpack.ts, when an older page could not use the data


def pack(data: Facts) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    # The last character is a letter, since mail clients leave a final "-" or "_" out of a link.
    return f"{VERSION}.{base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip('=')}.z"


def unpack(packed: str) -> Facts:
    data: Facts = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed.split(".")[1] + "==")))
    return data


def sparse(**fields: object) -> Facts:
    """These fields, without those that are empty, false or zero."""
    return {name: value for name, value in fields.items() if value}
