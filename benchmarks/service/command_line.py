"""Each command as a whole process: the best of up to three runs."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from data.recipes.cookbook import cookbook
from tests.support.process import larder

_RUNS = 3
_ENOUGH_SECONDS = 4


def every_command(homes: dict[int, Path], recipes: Path, photo: Path) -> None:
    print(f"{'Seconds; recipes':28}" + "".join(f"{size // 1000:9}k" for size in homes))
    with TemporaryDirectory(dir=recipes.parent) as folder:
        lines, backup = Path(folder, "lines.txt"), Path(folder, "backup.zip")
        lines.write_text(
            "\n".join(line for r in cookbook().values() for line in r.ingredients), "utf-8"
        )
        commands: list[tuple[str | Path, ...]] = [
            ("--help",),
            ("suggest", "rice, eggs, leeks"),
            ("chat",),
            ("parse", lines),
            ("tag", recipes),
            ("cuisine", recipes),
            ("export", "--user", "1"),
            ("export", "--recipes"),
            ("doctor",),
            ("backup", backup),
            ("identify", photo),
        ]
        for arguments in commands:
            cells = []
            for home in homes.values():
                times: list[float] = []
                while len(times) < _RUNS and sum(times) < _ENOUGH_SECONDS:
                    backup.unlink(missing_ok=True)
                    started = time.perf_counter()
                    done = larder(home, *arguments, typed="rice, eggs\n/cook\n", vision="siglip2")
                    assert done.returncode == 0, done.stderr
                    times.append(time.perf_counter() - started)
                cells.append(f"{min(times):10.2f}")
            name = " ".join(
                str(each) for each in arguments if str(each).startswith("-") or each == arguments[0]
            )
            print(f"  {name:26}{''.join(cells)}")
