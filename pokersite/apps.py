from importlib import import_module

from django.apps import AppConfig


class PokersiteConfig(AppConfig):
    name = "pokersite"

    def ready(self) -> None:
        # Not from the package's __init__, which the author's commands import too.
        import_module("pokersite.celery")
