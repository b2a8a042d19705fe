"""Converts a language model for onnxruntime-genai. Run as a process: `export_writer SOURCE TARGET`.

The builder's own int4 mode holds the whole model in memory, in float32, twice. So it writes
float32 to disk here, and the weights are quantised from there one at a time.
"""

import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import onnx
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

_INT8_ARITHMETIC = 4


def export_writer(source: str, target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=target) as scratch, chdir(scratch):
        builder = [
            sys.executable,
            "-m",
            "onnxruntime_genai.models.builder",
            "-p",
            "fp32",
            "-e",
            "cpu",
        ]
        options = ["--extra_options", "hf_token=false", "hf_remote=false", "prune_lm_head=true"]
        if failure := subprocess.call([*builder, "-i", source, "-o", ".", "-c", "cache", *options]):
            sys.exit(failure)
        quantiser = MatMulNBitsQuantizer(
            onnx.load("model.onnx", load_external_data=False),
            block_size=32,
            is_symmetric=True,
            accuracy_level=_INT8_ARITHMETIC,
        )
        quantiser.process()
        model = quantiser.model.model
        onnx.load_external_data_for_model(model, ".")
        for part in Path().iterdir():
            if part.name.startswith("model.onnx"):
                part.unlink()
            elif part.is_file():
                shutil.copy(part, target)
        onnx.save(
            model, target / "model.onnx", save_as_external_data=True, location="model.onnx.data"
        )


if __name__ == "__main__":
    export_writer(sys.argv[1], Path(sys.argv[2]))
