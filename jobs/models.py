from django.db import models


class Worker(models.Model):
    """A worker process's sign of life, for the health page."""

    name = models.CharField(max_length=200, primary_key=True)
    queues = models.CharField(max_length=100)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class DiskSample(models.Model):
    hour = models.DateTimeField(primary_key=True)
    database_bytes = models.BigIntegerField()
    free_bytes = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.hour:%Y-%m-%d %H}:00"
