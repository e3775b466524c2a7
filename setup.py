"""The compiled modules. They are here since their flags depend on the compiler."""

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MODULES = {
    # The loops over four seats or suits run about 3% faster as they are than vectorised.
    "manille._engine.searcher": ["-O3", "-fno-tree-vectorize"],
    "manille.hints.draws": ["-O3"],
    "manille.hints.player": ["-O3"],
    "manille.hints.self_play": ["-O3"],
}


class Build(build_ext):
    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type != "msvc":  # which Python runs at its highest level already
            extension.extra_compile_args = MODULES[extension.name]
        super().build_extension(extension)


setup(
    ext_modules=[Extension(name, [f"solver/{name.replace('.', '/')}.pyx"]) for name in MODULES],
    cmdclass={"build_ext": Build},
)
