"""Converts a small model to int8 ONNX. Run as a process: `export_encoder ROLE SOURCE TARGET`."""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

_PROBES = (
    ("Which optimiser converges fastest?", "We compare four optimisers on image classification."),
    ("Sparse attention cuts the memory of long-document summarisation by 40%.", "It saves memory."),
)
_LEAST_AGREEMENT = 0.97
_LONGEST_WINDOW = 512
_SENSITIVE = ("checker", "reader")


class _Graph(torch.nn.Module):
    """One unpadded text in, one array out. With no padding there is no mask to compute."""

    def __init__(self, role: str, model: Any, inputs: list[str]) -> None:
        super().__init__()
        self.role, self.model, self.inputs = role, model, inputs

    def forward(self, *tensors: torch.Tensor) -> Any:
        features = dict(zip(self.inputs, tensors, strict=True))
        if self.role == "embedder":
            return self.model(features)["sentence_embedding"][0]
        output = self.model(**features)
        if self.role == "reader":
            return torch.cat([output.start_logits, output.end_logits])
        return output.logits[0]


def export_encoder(role: str, source: str, target: Path) -> None:
    model, tokenizer, card = _load(role, source)
    probes = [
        tokenizer(*pair[: 1 if role == "embedder" else 2], return_tensors="pt") for pair in _PROBES
    ]
    inputs = [name for name in ("input_ids", "token_type_ids") if name in probes[0]]
    graph = _Graph(role, model, inputs).eval()
    examples = [tuple(probe[name] for name in inputs) for probe in probes]
    tokenizer.backend_tokenizer.save(str(target / "tokenizer.json"))
    try:
        _write_quantised(graph, examples[0], target / "model.onnx")
        agrees = _agreement(graph, examples, target / "model.onnx") >= _LEAST_AGREEMENT
    except Exception:  # any architecture may be named; one that will not trace runs in torch
        agrees = False
    if not agrees:
        (target / "model.onnx").unlink(missing_ok=True)
    (target / "card.json").write_text(json.dumps(card), encoding="utf-8")


def _load(role: str, source: str) -> tuple[Any, Any, dict[str, Any]]:
    from sentence_transformers import CrossEncoder, SentenceTransformer
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer

    options: dict[str, Any] = {"dtype": torch.float32, "attn_implementation": "eager"}
    if role == "reader":
        reader = AutoModelForQuestionAnswering.from_pretrained(source, **options)
        return reader, AutoTokenizer.from_pretrained(source), {"window": _LONGEST_WINDOW}
    if role == "embedder":
        embedder = SentenceTransformer(source, device="cpu", model_kwargs=options)
        window = min(embedder.max_seq_length or _LONGEST_WINDOW, _LONGEST_WINDOW)
        return embedder, embedder.tokenizer, {"window": window, "prompts": embedder.prompts}
    scorer: Any = CrossEncoder(source, device="cpu", model_kwargs=options)
    labels = [label.lower() for _, label in sorted(scorer.model.config.id2label.items())]
    window = min(scorer.tokenizer.model_max_length, _LONGEST_WINDOW)
    return scorer.model, scorer.tokenizer, {"window": window, "labels": labels}


def _write_quantised(graph: _Graph, example: tuple[torch.Tensor, ...], path: Path) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        traced, folded = f"{scratch}/traced.onnx", f"{scratch}/folded.onnx"
        torch.onnx.export(
            graph,
            example,
            traced,
            input_names=graph.inputs,
            dynamic_axes={name: {1: "tokens"} for name in graph.inputs},
            opset_version=17,
            dynamo=False,
        )
        # Folding constants first takes DeBERTa's position projections out of every call.
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = folded
        onnxruntime.InferenceSession(traced, options)
        model = onnx.load(folded)
        # Seven-bit weights cannot overflow on processors that have AVX2 but not VNNI.
        quantize_dynamic(
            model,
            path,
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=_narrowing_layers(model) if graph.role in _SENSITIVE else [],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            # Weights in a file of their own are mapped, so unused vocabulary takes no memory.
            use_external_data_format=True,
        )


def _narrowing_layers(model: onnx.ModelProto) -> list[str]:
    """The second feed-forward layer of each block, whose input has outliers that int8 flattens."""
    shapes = {weight.name: list(weight.dims) for weight in model.graph.initializer}
    return [
        node.name
        for node in model.graph.node
        if node.op_type == "MatMul"
        and len(shape := shapes.get(node.input[1], [])) == 2
        and shape[0] == 4 * shape[1]
    ]


def _agreement(graph: _Graph, examples: list[tuple[torch.Tensor, ...]], path: Path) -> float:
    """The cosine between the converted model's outputs and the original's."""
    session = onnxruntime.InferenceSession(str(path))
    used = {node.name for node in session.get_inputs()}
    converted, original = [], []
    for example in examples:
        feed = {name: ids.numpy() for name, ids in zip(graph.inputs, example, strict=True)}
        converted.append(session.run(None, {name: feed[name] for name in used})[0].ravel())
        original.append(graph(*example).detach().numpy().ravel())
    ours, theirs = np.concatenate(converted), np.concatenate(original)
    return float(ours @ theirs / (np.linalg.norm(ours) * np.linalg.norm(theirs)))


if __name__ == "__main__":
    export_encoder(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
