"""What is compiled: the catalogues, and the modules, whose flags depend on the platform."""

import sysconfig
from pathlib import Path

from babel.messages import mofile, pofile
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# A fused multiply-add rounds otherwise, and a hint is to be the same on every processor.
EVERYWHERE = ["-O3", "-ffp-contract=off"]
# The loops over four seats or suits run about 3% faster as they are than vectorised.
SEARCH = ["-fno-tree-vectorize"]
# Of x86-64-v3, those parts that `processor.pyx` asks for.
V3 = ["-mavx2", "-mbmi", "-mbmi2", "-mfma"]
V4 = [*V3, "-mavx512f", "-mavx512bw", "-mavx512vl", "-mavx512vnni"]
MODULES = {
    "manille.game.state": [],
    "manille._engine.processor": [],
    "manille._engine.searcher": SEARCH,
    "manille.hints.draws": [],
    "manille.hints.facts": [],
    "manille._network.player": [],
    "manille.hints.equity_table": [],
}
if sysconfig.get_platform().endswith("x86_64"):  # not Windows, whose compiler takes other flags
    TWINS = ("manille._engine.searcher", "manille._network.player")
    MODULES |= {f"{name}_v3": MODULES[name] + V3 for name in TWINS}
    MODULES["manille._network.player_v4"] = V4


class Build(build_ext):
    def initialize_options(self) -> None:
        super().initialize_options()
        self.parallel = True

    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type != "msvc":  # which Python runs at its highest level already
            extension.extra_compile_args = EVERYWHERE + MODULES[extension.name]
        super().build_extension(extension)


# Beside their source, where an editable install and the builds for devices find them too.
for source in Path("solver/manille/locale").glob("*.po"):
    with source.open("rb") as written, source.with_suffix(".mo").open("wb") as compiled:
        mofile.write_mo(compiled, pofile.read_po(written))

# Cython runs first, as it must not run in the threads that compile.
extensions = [Extension(name, [f"solver/{name.replace('.', '/')}.pyx"]) for name in MODULES]
setup(ext_modules=cythonize(extensions, quiet=True), cmdclass={"build_ext": Build})
