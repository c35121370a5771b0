"""The first Python to run in a browser. It is bundled into the script, since it installs all the rest."""

import gzip
import importlib
import marshal
import sys
import sysconfig
from collections.abc import Callable, Sequence
from importlib.machinery import FileFinder, ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

SITE = Path(sysconfig.get_path("purelib")).resolve()
NOT_LOADED = "The data for this case did not load. Check your connection, and try again."

# Takes a file's name in the runtime, and gives JavaScript's buffer of it.
Download = Callable[[str], Any]


def install(archive: Any) -> None:
    zstd = importlib.import_module("compression.zstd")
    files: dict[str, bytes] = marshal.loads(zstd.decompress(archive.to_bytes()))
    for folder in {name.rpartition("/")[0] for name in files}:
        (SITE / folder).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if not name.endswith("/"):
            (SITE / name).write_bytes(content)
    # Not importlib.invalidate_caches, which imports a part of the library that has been left for later.
    for finder in sys.path_importer_cache.values():
        if isinstance(finder, FileFinder):
            finder.invalidate_caches()


class FetchingFinder:
    """Last among the finders, it installs a module's archive when the others have not found that module."""

    def __init__(self, archives: dict[str, str], download: Download) -> None:
        self.archives, self.download = archives, download

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self.archives:
            return None
        install(self.download(self.archives[name]))
        return PathFinder.find_spec(name, path)


def fetch_on_demand(modules: Any, data: Any, download: Download) -> None:
    """``modules`` and ``data`` map, in JavaScript, a module's name or a file's path to its archive."""
    from livelab.on_demand import downloaders

    def downloaded(file: str) -> Any:
        try:
            return download(file)
        except Exception as error:
            raise ValueError(NOT_LOADED) from error

    sources = {SITE / name: source for name, source in data.to_py().items()}

    def fetch(path: Path) -> None:
        if path in sources:
            path.write_bytes(gzip.decompress(downloaded(sources[path]).to_bytes()))

    downloaders.append(fetch)
    sys.meta_path.append(FetchingFinder(modules.to_py(), downloaded))
