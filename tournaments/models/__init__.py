from tournaments.models.event import Entry, Event
from tournaments.models.match import Match
from tournaments.models.play import MAX_ENTRANTS

__all__ = ["MAX_ENTRANTS", "Entry", "Event", "Match"]
