"""Saying in one line what needs no traceback."""

import logging

import psycopg
import redis
from celery.beat import SchedulingError
from django.core.exceptions import DisallowedHost
from kombu.exceptions import OperationalError as BrokerError

# These fail every request and every tick until they pass, and the code is not at fault.
OUTAGES = (redis.ConnectionError, redis.TimeoutError, BrokerError, SchedulingError, psycopg.errors.AdminShutdown)


def first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0]


def _is_outage(error: BaseException | None) -> bool:
    lost = isinstance(error, psycopg.OperationalError) and not error.sqlstate  # the server said nothing
    return lost or isinstance(error, OUTAGES)


class Brief(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, DisallowedHost):
            text = first_line(error).replace("add ", "set POKERSITE_ADDRESS to ").replace(" to ALLOWED_HOSTS", "")
        elif error and (_is_outage(error) or _is_outage(error.__cause__)):
            text = f"A service does not answer: {first_line(error)}"
        else:
            return super().format(record)
        plain = {"msg": text, "args": None, "exc_info": None, "exc_text": None}
        return super().format(logging.makeLogRecord(vars(record) | plain))
