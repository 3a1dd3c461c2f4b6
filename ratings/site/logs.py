"""Keeps secrets out of the log, whichever library writes the line."""

import logging
import re

SECRETS = re.compile(
    r"""(?x)
    (/preview/ | [?&]preview=) [^\s'"]+    # whoever has a preview link can read the draft
    | (\bBearer\ ) [\w.~+/=-]{16,}
    | (://[^\s:/@]*:) [^\s/]+ (?=@)        # the password in a database's or a broker's address
    """
)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub(r"\1\2\3[hidden]", super().format(record))
