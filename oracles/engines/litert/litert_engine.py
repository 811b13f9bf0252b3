"""LiteRT's converter and runtime, and the MLIR passes in the converter's wheel."""

import functools
from typing import Any

from ai_edge_litert.interpreter import Interpreter, OpResolverType
from arrays import Array, soil_new_memory
from litert_converter import converter_api_ext as converter
from litert_converter import model_utils_ext
from litert_converter.mlir import ir, passmanager

Sets = list[list[Array]]

soil_new_memory()


def new_context() -> Any:
    context = ir.Context()
    converter.prepare_mlir_context(context)
    return context


@functools.lru_cache(maxsize=1)
def convert(source: str | bytes) -> bytes:
    """StableHLO text, or a model that is to be optimised again."""
    with new_context() as context, ir.Location.unknown():
        if isinstance(source, str):
            module = ir.Module.parse(source)
        else:
            module = model_utils_ext.flatbuffer_to_mlir(source, context)
        converter.run_convert_to_tfl_passes(
            module, passmanager.PassManager(), converter.ConvertToTFLConfig()
        )
        return bytes(converter.export_flatbuffer_to_bytes(module.operation))


def model_of(source: str | bytes, options: dict[str, Any]) -> bytes:
    """If options["tflite"], the source is a .tflite file, as bytes or in hexadecimal."""
    if options["tflite"] and isinstance(source, str):
        source = bytes.fromhex(source)
    return convert(source) if isinstance(source, str) or options["optimize"] else source


def run(source: str | bytes, options: dict[str, Any], inputs: Sets) -> Sets:
    """options["kernels"] is the name of an OpResolverType."""
    results = []
    for arrays in inputs:
        interpreter = Interpreter(
            model_content=model_of(source, options),
            num_threads=options["threads"],
            experimental_op_resolver_type=OpResolverType[options["kernels"]],
        )
        places = interpreter.get_input_details()
        for place, array in zip(places, arrays, strict=True):
            if tuple(place["shape"]) != array.shape:
                interpreter.resize_tensor_input(place["index"], array.shape)
        interpreter.allocate_tensors()
        for place, array in zip(places, arrays, strict=True):
            interpreter.set_tensor(place["index"], array)
        interpreter.invoke()
        results.append(
            [interpreter.get_tensor(o["index"]) for o in interpreter.get_output_details()]
        )
    return results


def transform(text: str, options: dict[str, Any], inputs: Sets) -> str:
    """The module after options["pipeline"], in generic form."""
    with new_context():
        module = ir.Module.parse(text)
        manager = passmanager.PassManager.parse(options["pipeline"])
        manager.enable_verifier(False)
        manager.run(module.operation)
        try:
            module.operation.verify()
        except ir.MLIRError as error:
            raise RuntimeError(f"INTERNAL: the passes left invalid IR: {error}") from error
        return str(module.operation.get_asm(print_generic_op_form=True))
