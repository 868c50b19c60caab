from celery import Celery

app = Celery("pokersite")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # tasks are sent from many threads, and the current app is per thread
