"""Compiles the Numba kernels to the WebAssembly files beside them.

    python -m tools.kernels [--into FOLDER] [NAME ...]

Numba writes LLVM's intermediate code, llvmlite turns that into a WebAssembly object, and `wasm-ld`
links it. Each file ends with a fingerprint of its sources, by which a test knows it to be stale.
"""

import argparse
import hashlib
import os
import re
import subprocess
import tempfile
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from parlour.kernels import BLOCK_ADDRESS
from tools.programs import WASM_LD

PACKAGE = Path(__file__).parent.parent / "src" / "parlour"
TRIPLE = "wasm32-unknown-unknown"
# Safari, the last browser to get vectors, has had them all since 16.4.
FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"
STACK_SIZE = BLOCK_ADDRESS // 2


class KernelSource(NamedTuple):
    folder: str
    entries: tuple[str, ...]
    # Beside kernels.py, whatever else goes into it.
    helpers: tuple[str, ...]
    # Hot functions that are not inlined. A browser first runs a quick translation of the kernel,
    # and takes up a better one of a function only at its next call.
    apart: tuple[str, ...] = ()

    @property
    def module(self) -> str:
        return f"parlour.{self.folder.replace('/', '.')}.kernels"

    def fingerprint(self) -> bytes:
        """As a custom section, which WebAssembly lets anybody append and every host ignores."""
        own = [PACKAGE / self.folder / name for name in ("kernels.py", *self.helpers)]
        sources = [*own, *(PACKAGE / "kernels" / name for name in ("lanes.py", "writing.py"))]
        digest = hashlib.sha256("".join(path.read_text("utf-8") for path in sources).encode())
        section = b"\x07sources" + digest.digest()
        return bytes([0, len(section)]) + section


SOURCES = {
    "coach": KernelSource(
        "icecream/coach/search",
        ("find_best", "shortlist", "measure_parts", "play_out"),
        (
            *("exact.py", "listing.py", "memory.py", "messages.py"),
            *("playing.py", "ranking.py", "replies.py", "symmetry.py"),
        ),
        apart=("answer_block", "bound_guesses", "rough_scores"),
    ),
    "solver": KernelSource(
        "fields/solver",
        ("advance",),
        ("listing.py", "memory.py", "messages.py", "positions.py", "../scoring.py"),
    ),
}

# Numba's functions return a status, and take places for a result and for an exception.
EXPORT = """
define void @{entry}(i32 %address, i32 %size) {{
  %result = alloca i64
  %exception = alloca ptr
  %wide_address = zext i32 %address to i64
  %wide_size = zext i32 %size to i64
  call i32 @"{compiled}"(ptr %result, ptr %exception, i64 %wide_address, i64 %wide_size)
  ret void
}}
"""


def intermediate_code(source: KernelSource, entry: str) -> str:
    from parlour.kernels.writing import OPTIONS, njit

    python = getattr(import_module(source.module), entry).py_func
    function = njit("void(int64, int64)", no_cpython_wrapper=True, **OPTIONS)(python)
    [(signature, result)] = function.overloads.items()
    code = re.sub(r"(?m)^target .*$", "", function.inspect_llvm(signature))
    return code + EXPORT.format(entry=entry, compiled=result.fndesc.mangled_name)


def object_code(source: KernelSource) -> bytes:
    import llvmlite.binding as llvm

    module, *others = (llvm.parse_assembly(intermediate_code(source, e)) for e in source.entries)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        cpu="mvp", features=FEATURES, opt=3, reloc="static", codemodel="default"
    )
    for other in others:
        module.link_in(other)
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    # What nothing outside can call, LLVM is free to inline, and to rid of unused arguments.
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration and value.name not in source.entries:
            value.linkage = "internal"
    for function in module.functions:
        if any(f"{len(name)}{name}B" in function.name for name in source.apart):
            function.add_function_attribute("noinline")
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def build(source: KernelSource) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        unlinked, linked = Path(folder, "kernels.o"), Path(folder, "kernels.wasm")
        unlinked.write_bytes(object_code(source))
        options = [
            *("--no-entry", "--strip-all", "--stack-first", "-z", f"stack-size={STACK_SIZE}"),
            f"--initial-memory={BLOCK_ADDRESS}",
            *(f"--export={entry}" for entry in source.entries),
        ]
        subprocess.run([WASM_LD.path(), *options, unlinked, "-o", linked], check=True)
        return linked.read_bytes() + source.fingerprint()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(SOURCES)}; all if none is given")
    parser.add_argument("--into", type=Path, help="write NAME.wasm there instead")
    options = parser.parse_args()
    # Before Numba loads. Its optimiser would build in this machine's size of a pointer.
    os.environ.update(NUMBA_OPT="0", NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
    for name in options.names or SOURCES:
        source = SOURCES[name]
        shipped = PACKAGE / source.folder / "kernels.wasm"
        path = options.into / f"{name}.wasm" if options.into else shipped
        print(f"{name}: {path.write_bytes(build(source)):,} bytes")


if __name__ == "__main__":
    main()
