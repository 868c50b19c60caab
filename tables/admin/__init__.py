from tables.admin import players, room, tables, users

__all__ = ["players", "room", "tables", "users"]
