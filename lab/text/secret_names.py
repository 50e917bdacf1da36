"""The one list of what is secret, by its name. Logs, a site's files, jobs' attributes and bundles all go by it."""

import re

_WORD = (
    r"(?:pass(?:word|wd|phrase)?|secret|token|cred(?:ential)?s|credential|claim_?ids?|capability|(?:_|bind|root|admin)pwd?(?![a-z])|(?<![a-z])pw(?![\w-])|(?:(?<![a-z])pin|(?-i:Pin))(?![a-z_])|signature|authz"
    r"|(?:(?<![a-z])|api|transfer|access|session)key)"
)
_ONLY_ABOUT_ONE = r"\S*_(?:FILE|DIR|DIRECTORY|METHODS|AUTHENTICATION|NAME|TIMEOUT|LIFETIME)\b"

SECRET = rf"(?!{_ONLY_ABOUT_ONE})[\w.-]{{0,60}}?{_WORD}(?:[_-]\w{{1,30}})?"
"""A setting, variable or option whose value is a secret. One that says where a secret is, or how it is used, is not."""

FREE_TEXT = r"(?:(?:\w*_)?env|\w*(?:args|arguments|environment|comment|_pw)|extra|submitline)"
"""A setting or attribute that holds whatever a user gives a program, and so may hold a secret in any form."""

_KEY_FILE = re.compile(
    r"(?i)(passwords|tokens)\.d/|\.(key|pem|crt|keytab|jwks?|token)$|id_(rsa|ecdsa|ed25519)"
)
_ABOUT_SECRETS = re.compile(r"(?i)password|secret")
_CODE_FILE = re.compile(r"config\.d/|\.(conf|config|inc|lua|sh|py|pl)$")
_KEY_CONTENT = re.compile(r'PRIVATE KEY-----|"kty"\s*:')


def is_free_text(name: str) -> bool:
    """Return whether an attribute of this name holds whatever a user gives a program."""
    return bool(re.fullmatch(FREE_TEXT, name, re.I))


def is_key_file(path: str, text: str = "") -> bool:
    """Return whether a file is a key, by its path within a site or by its text."""
    is_named_so = _KEY_FILE.search(path) or (_ABOUT_SECRETS.search(path) and not _CODE_FILE.search(path))
    return bool(is_named_so or _KEY_CONTENT.search(text))
