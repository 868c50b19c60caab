from tables.models.room import Refill, Room, ScheduleRow, Standing
from tables.models.rules import Rules
from tables.models.table import Command, Seat, Table

__all__ = ["Command", "Refill", "Room", "Rules", "ScheduleRow", "Seat", "Standing", "Table"]
