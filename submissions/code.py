"""A Version's files. They travel through the database, and each worker builds them for itself."""

from collections.abc import Iterator

import zstandard
from django.conf import settings

from dealer.builds import Builds
from dealer.orders import Program
from submissions.models import Blob, File, Player, Version


def compress(files: dict[str, bytes], hashes: dict[str, str]) -> list[Blob]:
    return [
        Blob(sha256=hashes[path], size=len(content), compressed=zstandard.compress(content))
        for path, content in files.items()
    ]


def store(version: Version, hashes: dict[str, str], blobs: list[Blob]) -> None:
    known = set(Blob.objects.filter(pk__in=hashes.values()).values_list("pk", flat=True))
    Blob.objects.bulk_create([blob for blob in blobs if blob.pk not in known], ignore_conflicts=True)
    File.objects.bulk_create(File(version=version, path=path, blob_id=sha256) for path, sha256 in hashes.items())


def read(sha256: str) -> bytes:
    return zstandard.decompress(Blob.objects.get(pk=sha256).compressed)


def files(version: Version) -> Iterator[tuple[str, bytes]]:
    for path, sha256 in version.files.order_by("path").values_list("path", "blob"):
        yield path, read(sha256)


def erase(version: Version) -> None:
    hashes = list(version.files.values_list("blob", flat=True))
    version.files.all().delete()
    Blob.objects.filter(pk__in=hashes, file=None).only("pk").delete()


def builds() -> Builds:
    return Builds(settings.DATA_DIR / "builds", settings.BOT_LIMITS)


def program(version: Version) -> Program:
    return builds().get(version.digest, version.entry, lambda: files(version), trusted=not version.player.owner_id)


def prune_builds() -> None:
    builds().prune(set(Player.objects.filter(retired=False).values_list("current__digest", flat=True)))
