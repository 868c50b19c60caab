"""The life cycle that every background job shares. The database is the truth; the broker only wakes workers."""
