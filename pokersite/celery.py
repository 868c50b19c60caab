from celery import Celery


def new_app() -> Celery:
    made = Celery("pokersite", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = new_app()
app.set_default()  # tasks are sent from many threads, and the current app is per thread
