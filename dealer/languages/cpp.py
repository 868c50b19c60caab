"""C++ bots are compiled by g++, with the entry file included into the kit's main()."""

import os
import re
from pathlib import Path

from dealer.languages.base import KITS, Language, Launch
from dealer.orders import Program

SOURCES = (".cpp", ".cc", ".cxx", ".c")
HEADERS = (".hpp", ".h", ".hh", ".hxx")
COMMENT = r"//[^\n]*|/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?"
DEFINITION = r"(?m)^int[ \t]+({})[ \t]*\([^;{{)]{{0,200}}\)\s{{0,20}}{{"
FLAGS = ("-std=c++20", "-O2", "-pthread", "-pipe", "-fmax-errors=5", "-fdiagnostics-color=never")


class Cpp(Language):
    key, name, suffix, tool = "cpp", "C++", ".cpp", "g++"
    imports = r'#\s*include\s*"([^"]+)"'
    compiled = True
    editor_files = (KITS / "pokerbot.hpp",)

    def run(self, program: Program) -> Launch:
        binary = f"{program.output}/bot.exe"  # the ending that Windows needs is harmless elsewhere
        return Launch([binary], readable=[binary], environment={"MALLOC_ARENA_MAX": "1"})

    def compile(self, program: Program) -> Launch:
        texts = {
            path.relative_to(program.sources): re.sub(COMMENT, "", path.read_text(errors="replace"))
            for path in sorted(Path(program.sources).rglob("*"))
            if path.suffix.lower() in SOURCES + HEADERS and path.is_file()
        }
        # A bot that declares its own GameState must not get the kit's.
        declared = any(re.search(r"\b(struct|class)\s+GameState\s*[{:]", text) for text in texts.values())
        headers = [
            KITS / "runner.hpp",
            *([] if declared else [KITS / "pokerbot.hpp"]),
            Path(program.sources, program.entry),
        ]
        main = Path(program.output, "(the kit's main).cpp")
        main.write_text(
            "".join(f'#include "{header.as_posix()}"\n' for header in headers)
            + "#undef main\nsigned main() { pokerbot::run<GameState>(); }\n"
        )
        units = [f"./{path}" for path in self._other_units(texts, Path(program.entry))]
        prefix = Path(self.executable).parent.parent
        toolchain = [prefix / part for part in ("bin", "include", "lib", "lib64", "libexec")]
        return Launch(
            [
                *(self.executable, *FLAGS, "-Dmain=main_of_the_bot", "-iquote", ".", "-I", str(KITS)),
                *("-x", "c++", str(main), *units, "-o", self.run(program).command[0]),
            ],
            readable=[KITS, *toolchain, "/usr/bin", "/usr/include", "/usr/local/include"],
            environment={"PATH": f"{prefix / 'bin'}{os.pathsep}{os.defpath}", "TMPDIR": program.output},
        )

    def _other_units(self, texts: dict[Path, str], entry: Path) -> list[Path]:
        """The source files to link: not those that are included, nor a test program or an old copy of the bot."""
        included = {Path(name).name for text in texts.values() for name in re.findall(self.imports, text)}
        taken = "main|bet" if re.search(DEFINITION.format("bet"), texts[entry]) else "main"
        return [
            path
            for path, text in texts.items()
            if path.suffix.lower() in SOURCES and path.name not in included and path != entry
            if not re.search(DEFINITION.format(taken), text) and entry.name not in re.findall(self.imports, text)
        ]
