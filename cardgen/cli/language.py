"""The language that the command line speaks."""

import gettext
import os
import re
import sys

from cardgen.runtime.messages import DOMAIN, LOCALE_FOLDER, person_language, worded
from cardgen.runtime.options import as_flag, respelled

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_SPOKEN = ("en", "ja")


def language() -> str:
    """As gettext chooses: the first variable that is set decides, and LANGUAGE may list several in order."""
    setting = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    for name in setting.split(":"):
        code = re.split(r"[_.@-]", name)[0].lower()
        if code in _SPOKEN:
            return code
    return "en"


def follow_locale() -> None:
    """Click takes its own words from gettext's default domain, which reads only the environment."""
    if not any(map(os.environ.get, _VARIABLES)) and (name := _display_language()):
        os.environ["LANGUAGE"] = name
    gettext.bindtextdomain(DOMAIN, LOCALE_FOLDER)
    gettext.textdomain("messages" if language() == "en" else DOMAIN)
    person_language.set(language())


def _display_language() -> str:
    """Windows sets none of the variables."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def said(text: object) -> str:
    """A message in the user's language, with its options as flags. Anything else is left as it is."""
    if not isinstance(text, str):
        return str(text)
    return worded(respelled(text, as_flag), language())
