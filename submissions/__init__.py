"""Players and their Versions: uploads, git hosting, and the check that each Version must pass."""
