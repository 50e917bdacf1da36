"""Finds the keys, tokens and passwords in a site's files, by where they stand and by what they look like."""

import re
from collections.abc import Collection, Iterable, Iterator

from lab.node.paths import USER
from lab.schedulers.site_files import SiteFile
from lab.text.masking import RUN, WORD, Secrets, has_letter_and_digit
from lab.text.redact import secrets_in
from lab.text.secret_names import SECRET, is_key_file

# Every log has these, so hiding them would only garble it.
_ORDINARY = re.compile(
    rf"(?i)true|false|none|null|undefined|required|optional|never|preferred|default|password|secret|token|error|{USER}"
    r"|slurm(ctld|dbd|d)?|(ht)?condor2?|classad2?|munge|root|pool|lambda|value|python[\d.]*|sha\d+(sum)?|md5sum|base64"
    r"|x86_64|aarch64|localhost|idle|held|running|stopping|removed|finished|done|failed|queued|refused|gone|starts|fails"
)
# These are a variable, an option, a number with a unit, a version, a format, and a file's or a host's name.
_NO_SECRET = re.compile(r"[$%].*|--?[a-z-]+\d*|\d+[A-Za-z]{1,3}|v?[\d.]+\w?|[\w.*-]+\.[a-z]{1,6}")
_SAYS_SO = re.compile(r"(?i)pass|pw|pin\b|secret|token|api.?key|\s-[puw]|://")
# A passphrase may be ordinary words that are written as one.
_ONE_LONG_WORD = re.compile(r"""["'=]([A-Z]{2,}[a-z]{10,}|[a-z]{12,})(?=["']|$)""", re.M)
_IN_A_URL = re.compile(r"(?<=[/=])[A-Za-z]{16,}(?![\w.-])")
# Code gives a secret in any syntax, such as a tuple, a table or a transform's SET.
_AFTER_A_NAME = re.compile(
    rf"(?i)(?:{SECRET}|\w*(?<![a-z])(?:auth|login))(?:\s*[=:]\s*[(\[{{]|\s+(?=[\"']))(.*)"
)
_QUOTED_WORD = re.compile(r"""["']([A-Za-z]{6,})["'](?!\s*:)""")
_FEW_WORDS, _LONG_WORD = 3, 16


def is_key(file: SiteFile) -> bool:
    """Return whether a file is a key. It stays behind, since the lab makes its own."""
    return not file.is_script and is_key_file(str(file.path), file.text)


def secrets_of(config: Collection[SiteFile], others: Collection[SiteFile], names: Iterable[str]) -> Secrets:
    """Return what must not be stored of these files. `names` are those of the site's settings, which are no secret.

    A config file names many hosts and plugins that messages must be able to quote, so less of it is suspect.
    """
    known = " ".join([*names, *(f"{file.shown} {file.path}" for file in (*config, *others))]).lower()
    public = {*known.split(), *WORD.findall(known), *re.findall(r"[a-z0-9]+", known)}

    def private(found: Iterable[str]) -> set[str]:
        return {text for text in found if text.lower() not in public and not _ORDINARY.fullmatch(text)}

    texts = [file for file in (*config, *others) if file.is_text]
    phrases = [secret for file in texts for secret in _named_as_secrets(file.text)]
    words = [run for file in texts for run in RUN.findall(file.text) if has_letter_and_digit(run)]
    for file in (file for file in others if file.is_text):
        if not file.is_script and len(content := file.text.split()) <= _FEW_WORDS:
            phrases += [text for text in (*content, *WORD.findall(file.text)) if len(text) >= 6]
        words += _unlike_words(file.text, public)
    for file in texts:
        words += _ONE_LONG_WORD.findall(file.text)
        words += [part for url in re.findall(r"://\S+", file.text) for part in _IN_A_URL.findall(url)]
        words += [word for rest in _AFTER_A_NAME.findall(file.text) for word in _QUOTED_WORD.findall(rest)]
    return Secrets(private(phrases), private(words))


def _named_as_secrets(text: str) -> Iterator[str]:
    """Yield what stands where a secret does, such as after PASSWORD= or mysql's -p."""
    for line in text.replace("\\\n", " ").splitlines():
        for found in secrets_in(line):
            for secret in {found, found.partition(":")[2]}:  # it may be user:password
                is_code = secret.startswith(("$", "/", "=", "?=", "`")) or re.match(r"[\w.]+[(\[]", secret)
                is_plain = re.fullmatch(r"[A-Za-z_. ]+", secret) and not _SAYS_SO.search(line)
                if len(secret) >= (6 if secret.isdigit() else 4) and not is_code and not is_plain:
                    yield secret


def _unlike_words(text: str, public: Collection[str]) -> Iterator[str]:
    """Yield what no language has as a word, and what is no name of anything."""
    for word in WORD.findall(text):
        is_odd = has_letter_and_digit(word) or re.search(r"[A-Za-z][!@#%^&+~][A-Za-z]", word)
        is_long = (
            word.isalpha() and len(word) >= _LONG_WORD and not re.fullmatch(r"([A-Z]{1,4}[a-z]{2,})+", word)
        )
        has_a_name = any(run.lower() in public for run in RUN.findall(word))
        if (is_odd or is_long) and not has_a_name and not _NO_SECRET.fullmatch(word):
            yield word
