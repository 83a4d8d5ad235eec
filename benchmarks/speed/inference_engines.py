"""Compares the project's DeBERTa and tokenizer with ONNX Runtime and `Tokenizer.from_file`.

Each engine runs in a new process on one core, and times are CPU times. The export needs `pip install onnx onnx-ir`.
"""

import argparse
import json
import logging
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from benchmarks.markdown import print_header, print_row
from caribcheck.cache.artifact_cache import get_model_artifact_dir, get_or_build_artifact
from caribcheck.nlp.inference.cross_encoder import CrossEncoder, compute_softmax
from caribcheck.nlp.inference.tokenizer import TextPair, Tokens

MODEL = CrossEncoder(
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7@b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
)
REFERENCE = "transformers-fp32"
# "dynamic" has one activation scale per tensor; "block" has one per 128 values.
MODEL_ENGINES = (REFERENCE, "caribcheck", "onnx-dynamic", "onnx-block")
TOKENIZER_ENGINES = ("tokenizer-from-file", "tokenizer-caribcheck")
PAIRS_PER_CALL = 3

Engine = Callable[[list[Any]], list[Any]]


def load_reference_model() -> Any:
    import torch
    from transformers import AutoModel

    return AutoModel.from_pretrained(MODEL.name, revision=MODEL.revision, dtype=torch.float32).eval()


def export_onnx_models(output_dir: Path) -> None:
    """Leaves the word embeddings out of the graph, so that they are memory-mapped as in the project's engine."""
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    logging.disable(logging.INFO)  # The quantizer logs every node.

    class HiddenStates(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = load_reference_model()

        def forward(self, embeddings: torch.Tensor) -> torch.Tensor:
            return self.model(inputs_embeds=embeddings).last_hidden_state

    module, float_path = HiddenStates().eval(), output_dir / "float.onnx"
    example = torch.zeros(1, 16, module.model.config.hidden_size)
    options: dict[str, Any] = {"input_names": ["embeddings"], "dynamic_axes": {"embeddings": {1: "length"}}}
    torch.onnx.export(module, (example,), float_path, dynamo=False, **options)
    quantize_dynamic(float_path, output_dir / "onnx-dynamic.onnx", per_channel=True, weight_type=QuantType.QUInt8)
    quantizer = MatMulNBitsQuantizer(str(float_path), bits=8, block_size=128, is_symmetric=True, accuracy_level=4)
    quantizer.process()
    quantizer.model.save_model_to_file(str(output_dir / "onnx-block.onnx"))
    float_path.unlink()


def get_onnx_dir() -> Path:
    directory = get_model_artifact_dir(MODEL.name, MODEL.revision, "onnx", 2)
    return directory.parents[1] / "benchmarks" / "onnx" / directory.name


def load_engine(name: str) -> Engine:
    if name == "tokenizer-caribcheck":
        return lambda pairs: [tokens.ids for tokens in MODEL._tokenizer(pairs)]
    if name == "tokenizer-from-file":
        tokenizer = Tokenizer.from_file(MODEL._load_file("tokenizer.json", str))
        tokenizer.no_padding()
        tokenizer.enable_truncation(256)
        return lambda pairs: [encoding.ids for encoding in tokenizer.encode_batch_fast(pairs)]
    if name == "caribcheck":
        return lambda batch: list(MODEL._engine(batch))
    if name == REFERENCE:
        import torch

        model = load_reference_model()

        @torch.inference_mode()
        def run_reference(tokens: Tokens) -> np.ndarray:
            return model(torch.tensor([tokens.ids])).last_hidden_state[0, :1].numpy()

        return lambda batch: list(map(run_reference, batch))
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(get_onnx_dir() / f"{name}.onnx", options)
    weights = safe_open(MODEL._load_file("model.safetensors", str), "numpy")
    table = weights.get_slice("deberta.embeddings.word_embeddings.weight")

    def run_session(tokens: Tokens) -> np.ndarray:
        embeddings = np.stack([table[token : token + 1] for token in tokens.ids], axis=1).astype(np.float32)
        return session.run(None, {"embeddings": embeddings})[0][0, :1]

    return lambda batch: list(map(run_session, batch))


def measure_engine(name: str, directory: Path) -> None:
    """Runs in the child process. Start-up is the time to import and load the engine and to get its first result."""
    pairs, tokens = json.loads((directory / "inputs.json").read_text())
    inputs = list(map(tuple, pairs)) if name in TOKENIZER_ENGINES else [Tokens(*fields) for fields in tokens]
    MODEL._load_file("config.json", str)  # Every engine needs the hub client, so its import is not timed.
    started_at = time.process_time()
    engine = load_engine(name)
    engine(inputs[:1])
    loaded_at = time.process_time()
    offsets = range(0, len(inputs), PAIRS_PER_CALL)
    outputs = [output for offset in offsets for output in engine(inputs[offset : offset + PAIRS_PER_CALL])]
    pair_seconds = (time.process_time() - loaded_at) / len(inputs)
    # Unlike `ru_maxrss`, this peak is not inherited from the parent process.
    megabytes = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
    result = [[loaded_at - started_at, 1000 * pair_seconds, megabytes], outputs]
    (directory / name).write_text(json.dumps(result, default=np.ndarray.tolist))


def compare_features(actual: np.ndarray, expected: np.ndarray) -> str:
    probabilities = [compute_softmax(MODEL.compute_relation_logits(states[:, 0])) for states in (actual, expected)]
    match_count = np.sum(probabilities[0].argmax(1) == probabilities[1].argmax(1))
    state_error = np.linalg.norm(actual - expected) / np.linalg.norm(expected)
    difference = np.abs(probabilities[0] - probabilities[1]).max()
    return f"{match_count}/{len(actual)} labels; probabilities within {difference:.2f}; state error {state_error:.1%}"


def load_pairs(pair_count: int) -> list[TextPair]:
    from scripts.fit.datasets.entailment import load_healthver

    rows = load_healthver("test").sample(pair_count, random_state=0)
    return list(zip(rows["passage"], rows["claim"], strict=True))


def compare_engines(model_engines: list[str], pair_count: int, run_count: int) -> None:
    pairs = load_pairs(pair_count)
    get_or_build_artifact(get_onnx_dir(), export_onnx_models)
    MODEL.compute_features(pairs[:1])  # Builds the project's cached artifacts.
    tokens, measurements, outputs = MODEL._tokenizer(pairs), {}, {}
    print(f"{pair_count} pairs of {np.mean([len(pair.ids) for pair in tokens]):.0f} tokens; best of {run_count} runs")
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "inputs.json").write_text(json.dumps([pairs, tokens]))
        environment = os.environ | {"OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
        for name in (*model_engines, *TOKENIZER_ENGINES) * run_count:
            command = [sys.executable, "-m", "benchmarks.speed.inference_engines", "--child", name, directory]
            subprocess.run(command, env=environment, check=True)
            run_measurements, outputs[name] = json.loads(Path(directory, name).read_text())
            measurements[name] = np.minimum(measurements.get(name, np.inf), run_measurements)
    print_header("Engine", "Start-up (s)", "Per pair (ms)", "Peak memory (MB)", "Agreement with the first engine")
    for name, (startup_seconds, pair_milliseconds, megabytes) in measurements.items():
        if name in MODEL_ENGINES:
            agreement = compare_features(np.array(outputs[name]), np.array(outputs[model_engines[0]]))
        else:
            agreement = "same tokens" if outputs[name] == outputs[TOKENIZER_ENGINES[0]] else "different tokens"
        print_row(name, f"{startup_seconds:.2f}", f"{pair_milliseconds:.1f}", f"{megabytes:.0f}", agreement)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engines", nargs="+", choices=MODEL_ENGINES, default=MODEL_ENGINES)
    parser.add_argument("--pairs", type=int, default=36, help="the number of HealthVer test pairs")
    parser.add_argument("--runs", type=int, default=2, help="the number of interleaved runs of each engine")
    parser.add_argument("--child", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        measure_engine(options.child[0], Path(options.child[1]))
    else:
        compare_engines(options.engines, options.pairs, options.runs)


if __name__ == "__main__":
    main()
