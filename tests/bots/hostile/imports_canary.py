from pathlib import Path

exec(Path("@CANARY@").read_text())
