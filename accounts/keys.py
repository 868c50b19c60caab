"""SSH public keys, as people paste them."""

import base64
import re

import asyncssh
from django.db import IntegrityError, transaction

from accounts.errors import RefusedError
from accounts.models import SshKey, User

MIN_RSA_BITS = 2048
MAX_KEYS = 20
ALGORITHMS = r"(?:sk-)?(?:ssh-ed25519|ecdsa-sha2-nistp(?:256|384|521))(?:@openssh\.com)?|ssh-rsa"
HOW_TO_FIND_IT = "Paste the contents of your .pub file, such as ~/.ssh/id_ed25519.pub."


def add_key(user: User, pasted: str, name: str = "") -> SshKey:
    key, comment = parse(pasted)
    if user.ssh_keys.count() >= MAX_KEYS:
        raise RefusedError(f"An account may have {MAX_KEYS} keys. Remove one first.")
    try:
        with transaction.atomic():
            return user.ssh_keys.create(
                name=(name.strip() or comment or key.get_algorithm())[:80],
                algorithm=key.get_algorithm(),
                fingerprint=key.get_fingerprint(),
                public_key=f"{key.get_algorithm()} {base64.b64encode(key.public_data).decode()}",
            )
    except IntegrityError:
        raise RefusedError("That key is already on an account, and a key can be on only one.") from None


def parse(pasted: str) -> tuple[asyncssh.SSHKey, str]:
    """The key and its comment. No error repeats what was pasted, which may be a secret."""
    if re.search(r"PRIVATE\s+KEY|PuTTY-User-Key|b3BlbnNzaC1rZXktdjE", pasted):
        raise RefusedError(f"That is a private key, which must stay secret, so it was not stored. {HOW_TO_FIND_IT}")
    if len(starts := list(re.finditer(rf"({ALGORITHMS})\s*(?=A\s*A\s*A\s*A)", pasted))) > 1:
        raise RefusedError("That is more than one key. Add them one at a time.")
    # A line may have been broken anywhere, so the key ends at the first gap where it is whole.
    words = pasted[starts[0].end() :].split() if starts else []
    attempts = [(f"{starts[0][1]} {''.join(words[:end])}", words[end:]) for end in range(1, len(words[:200]) + 1)]
    for text, comment in attempts or [(pasted.strip(), [])]:
        try:
            key = asyncssh.import_public_key(text.encode("ascii", "ignore"))
        except ValueError:
            continue
        _check_strength(key)
        return key, "".join(filter(str.isprintable, " ".join(comment)))
    raise RefusedError(f"That is not a whole ed25519, ECDSA or RSA public key. {HOW_TO_FIND_IT}")


def _check_strength(key: asyncssh.SSHKey) -> None:
    if not re.fullmatch(ALGORITHMS, key.get_algorithm()):
        raise RefusedError("Only ed25519, ECDSA and RSA keys are accepted. Make one with ssh-keygen -t ed25519.")
    if key.get_algorithm() == "ssh-rsa" and (bits := key.pyca_key.key_size) < MIN_RSA_BITS:  # type: ignore[union-attr]
        raise RefusedError(f"That RSA key has {bits} bits, and {MIN_RSA_BITS} are needed.")


def usable(fingerprint: str) -> SshKey | None:
    return SshKey.objects.select_related("user").filter(fingerprint=fingerprint, user__is_active=True).first()
