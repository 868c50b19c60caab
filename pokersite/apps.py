from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class PokersiteConfig(AppConfig):
    name = "pokersite"
    default = True

    def ready(self) -> None:
        # Not from the package's __init__, which the author's commands import too.
        import_module("pokersite.celery")


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "pokersite.admin_site.AdminSite"
