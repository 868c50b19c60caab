"""What the operator is told, and what a process does when its parts fail."""

import logging
import queue
import threading
from unittest.mock import Mock

import psycopg
import pytest
import redis
from celery.beat import SchedulingError
from django.db import InterfaceError, OperationalError

from jobs import disk, leases, workers
from pokersite.logs import Brief
from tables.models import Room
from tests.site import room


def test_taking_over_from_a_silent_worker_is_logged_and_an_ordinary_claim_is_not(caplog):
    assert leases.work_on(Room.objects.all(), 1, lambda _: None)
    Room.objects.update(lease="of a dead worker")
    assert leases.work_on(Room.objects.all(), 1, lambda _: None)
    assert caplog.messages == ["Room 1 is taken over from a worker that fell silent"]


def test_a_jobs_traceback_names_its_row():
    with pytest.raises(ZeroDivisionError, match="working on Room 1"):
        leases.work_on(Room.objects.all(), 1, lambda _: 1 / 0)


def test_a_full_disk_is_logged_when_it_starts_and_when_it_ends(settings, caplog):
    disk.is_low(), caplog.clear()
    for settings.MIN_FREE_MEGABYTES in (10**12, 10**12, 1, 1):
        disk.is_low()
    assert [message.split()[-1] for message in caplog.messages] == ["pauses", "resumes"]


def test_an_outage_takes_one_line_and_any_other_error_keeps_its_traceback():
    def logged(error, cause=None):
        error.__cause__ = cause
        return Brief().format(logging.makeLogRecord({"msg": "Failed", "exc_info": (type(error), error, None)}))

    lost = OperationalError("connection refused\nIs the server running?")
    assert logged(lost, psycopg.OperationalError()) == "A service does not answer: connection refused"
    assert logged(redis.ConnectionError("refused")) == "A service does not answer: refused"
    assert logged(SchedulingError("refused")) == "A service does not answer: refused"
    assert logged(lost, psycopg.errors.AdminShutdown()).startswith("A service does not answer")
    assert "DeadlockDetected" in logged(OperationalError("deadlock"), psycopg.errors.DeadlockDetected())


def test_an_unknown_host_is_logged_with_the_setting_that_would_admit_it(caplog):
    assert room.browser().get("/", headers={"Host": "poker.example.org"}).status_code == 400
    assert Brief().format(caplog.records[0]).endswith("set POKERSITE_ADDRESS to 'poker.example.org'.")


def test_a_process_does_not_outlive_a_pool_that_dies(monkeypatch):
    monkeypatch.setattr(workers.os, "_exit", (statuses := queue.Queue()).put)
    workers.in_background(lambda: 1 / 0)
    assert statuses.get(timeout=60) == 1


def test_a_lease_is_still_renewed_after_its_connection_is_found_closed(monkeypatch):
    monkeypatch.setattr(leases, "RENEWAL_SECONDS", 0)
    lease = leases.Lease(Room.objects.all())
    lease.renew, lease.on_loss = Mock(side_effect=[InterfaceError, None, leases.LostLeaseError]), Mock()
    lease.keep_alive(threading.Event())
    assert (lease.renew.call_count, lease.on_loss.call_count) == (3, 1)


def test_draining_takes_no_new_job_and_hands_over_one_that_outlasts_it(monkeypatch):
    monkeypatch.setattr(leases, "draining", threading.Event())

    def job(lease):
        leases.drain(0)
        assert leases.unleased(Room.objects.all()).exists()
        with pytest.raises(leases.LostLeaseError):
            lease.renew()

    assert leases.work_on(Room.objects.all(), 1, job)
    assert not leases.work_on(Room.objects.all(), 1, job)
