"""The int8 forward pass of DeBERTa-v3, the architecture of the best entailment models. CTranslate2 cannot run it.

Compared with transformers, it saves seconds of imports, projects the relative positions once instead of per batch,
uses no padding, and computes the last layer for the first token only. benchmarks/speed/inference_engines.py compares
it with ONNX Runtime.
"""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

from caribcheck.cache.artifact_cache import get_model_artifact_dir, get_or_build_artifact
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log
from caribcheck.nlp.inference.tokenizer import Tokens

_TOKENS_PER_BATCH = 512
WEIGHTS_VERSION = 2  # Increment when the output of `_convert_weights` changes.
_WEIGHTS_FILE = "weights.safetensors"
_WORD_EMBEDDINGS_KEY = "deberta.embeddings.word_embeddings.weight"
# The configuration values that identify a "deberta-v2" model as v3.
_V3_CONFIG = {
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
}


class Deberta:
    def __init__(
        self, name: str, revision: str, config: Mapping[str, Any], weights_path: Path, max_tokens: int
    ) -> None:
        if any(config.get(key) != value for key, value in _V3_CONFIG.items()) or config.get("conv_kernel_size"):
            raise CaribcheckError(f"{name} is an unsupported DeBERTa model: use a DeBERTa-v3 model")
        self._layer_count, self._head_count = config["num_hidden_layers"], config["num_attention_heads"]
        self._epsilon, self._max_tokens = config["layer_norm_eps"], max_tokens
        # Both files are memory-mapped, so only the embeddings of tokens that occur use memory.
        checkpoint = load_file(weights_path)
        self._word_embeddings = checkpoint[_WORD_EMBEDDINGS_KEY]

        def write_weights(output_dir: Path) -> None:
            log.info("  converting %s (once per machine)", name)
            save_file(_convert_weights(checkpoint, config, max_tokens), output_dir / _WEIGHTS_FILE)

        directory = get_model_artifact_dir(name, revision, f"deberta{max_tokens}", WEIGHTS_VERSION)
        self._weights = load_file(get_or_build_artifact(directory, write_weights) / _WEIGHTS_FILE)
        # Without VNNI instructions, torch's int8 matrix product is far slower than its float product.
        self._has_int8_matmul = torch.cpu.get_capabilities().get("avx512_vnni", False)

    def compute_features(self, sequences: Sequence[Tokens]) -> NDArray[np.float32]:
        """Returns the first token's last hidden state, with the shape (sequences, 1, hidden size)."""
        thread_count = torch.get_num_threads()
        batches: list[list[Tokens]] = [[]]
        batch_tokens = min(_TOKENS_PER_BATCH, sum(len(tokens.ids) for tokens in sequences) / thread_count)
        for sequence in sequences:
            if sum(len(tokens.ids) for tokens in batches[-1]) >= batch_tokens:
                batches.append([])
            batches[-1].append(sequence)
        # The matrices are too small for intra-op parallelism, so each core processes its own batch.
        torch.set_num_threads(1)
        try:
            with ThreadPoolExecutor(thread_count) as executor:
                return np.concatenate([rows.numpy() for rows in executor.map(self._forward_batch, batches)])
        finally:
            torch.set_num_threads(thread_count)

    @torch.inference_mode()
    def _forward_batch(self, batch: list[Tokens]) -> Tensor:
        """Concatenates the sequences into one matrix, and splits them only for attention."""
        lengths = [len(sequence.ids) for sequence in batch]
        embeddings = self._word_embeddings[[token for sequence in batch for token in sequence.ids]]
        states = self._apply_layer_norm("embeddings", embeddings.float())
        for layer in range(self._layer_count):
            is_last = layer == self._layer_count - 1
            projections = self._apply_linear(f"{layer}.qkv", states).split(lengths)
            contexts = [self._compute_attention(layer, qkv, 1 if is_last else len(qkv)) for qkv in projections]
            if is_last:
                states = torch.stack([sequence_states[0] for sequence_states in states.split(lengths)])
            states = self._apply_residual_block(f"{layer}.attention_output", torch.cat(contexts), states)
            activations = functional.gelu(self._apply_linear(f"{layer}.ffn_up", states))
            states = self._apply_residual_block(f"{layer}.ffn_down", activations, states)
        return states[:, None]

    def _compute_attention(self, layer: int, qkv: Tensor, query_count: int) -> Tensor:
        """Returns the attention output of the first `query_count` tokens of one sequence."""
        length = len(qkv)
        queries, keys, values = qkv.view(length, 3, self._head_count, -1).permute(1, 2, 0, 3)
        queries = queries[:, :query_count]
        offsets = slice(self._max_tokens - length, self._max_tokens + length - 1)
        position_keys = self._weights[f"{layer}.position_keys"][:, offsets]
        position_queries = self._weights[f"{layer}.position_queries"][:, offsets]
        scores = queries @ keys.mT
        scores += _index_by_token(queries @ position_keys.mT, length)
        scores += _index_by_token(keys @ position_queries.mT, length).mT[:, :query_count]
        probabilities = scores.div_(math.sqrt(3 * keys.shape[-1])).softmax(dim=-1)
        return (probabilities @ values).transpose(0, 1).reshape(query_count, -1)

    def _apply_residual_block(self, name: str, inputs: Tensor, residual: Tensor) -> Tensor:
        return self._apply_layer_norm(name, self._apply_linear(name, inputs).add_(residual))

    def _apply_linear(self, name: str, states: Tensor) -> Tensor:
        # Scales are per token and the sums are integers, so no token's result depends on another token.
        rows, scales = _quantize_rows(states)
        weight = self._weights[f"{name}.weight"]
        # torch has no public int8 matrix product with per-token scales. Its version is pinned.
        product = torch._int_mm(rows, weight).float() if self._has_int8_matmul else _multiply_as_floats(rows, weight)
        return product.mul_(scales).mul_(self._weights[f"{name}.scales"]).add_(self._weights[f"{name}.bias"])

    def _apply_layer_norm(self, name: str, states: Tensor) -> Tensor:
        weight, bias = self._weights[f"{name}.norm.weight"], self._weights[f"{name}.norm.bias"]
        return functional.layer_norm(states, weight.shape, weight, bias, self._epsilon)


def _index_by_token(offset_scores: Tensor, length: int) -> Tensor:
    """Views scores by offset, from -(length - 1) upward, as scores by token: row i starts at offset -i."""
    head_count, row_count, offset_count = offset_scores.shape
    strides = row_count * offset_count, offset_count - 1, 1
    return offset_scores.as_strided((head_count, row_count, length), strides, length - 1)


def _multiply_as_floats(rows: Tensor, matrix: Tensor) -> Tensor:
    """Multiplies in blocks of columns, so that the float copy of each block stays in the CPU cache."""
    rows = rows.float()
    return torch.cat([rows @ columns.float() for columns in matrix.split(256, dim=1)], dim=1)


def _quantize_rows(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(dim=1, keepdim=True).clamp_(min=1e-8) / 127
    return (rows / scales).round_().to(torch.int8), scales


def _convert_weights(checkpoint: Mapping[str, Tensor], config: Mapping[str, Any], max_tokens: int) -> dict[str, Tensor]:
    def get_weight_and_bias(name: str) -> tuple[Tensor, Tensor]:
        return checkpoint[f"deberta.{name}.weight"].float(), checkpoint[f"deberta.{name}.bias"].float()

    weights, norms = {}, {"embeddings": "embeddings"}
    positions = checkpoint["deberta.encoder.rel_embeddings.weight"].float()
    position_norm = get_weight_and_bias("encoder.LayerNorm")
    positions = functional.layer_norm(positions, positions.shape[1:], *position_norm, config["layer_norm_eps"])
    positions = positions[_compute_position_buckets(config, max_tokens)]
    for layer in range(config["num_hidden_layers"]):
        prefix = f"encoder.layer.{layer}"
        qkv = [get_weight_and_bias(f"{prefix}.attention.self.{role}_proj") for role in ("query", "key", "value")]
        # A relative position is the query index minus the key index, so the table is reversed for queries.
        for name, projection, table in (("keys", qkv[1], positions.flip(0)), ("queries", qkv[0], positions)):
            vectors = functional.linear(table, *projection).view(len(table), config["num_attention_heads"], -1)
            weights[f"{layer}.position_{name}"] = vectors.transpose(0, 1)
        linears = {
            f"{layer}.qkv": tuple(map(torch.cat, zip(*qkv, strict=True))),
            f"{layer}.attention_output": get_weight_and_bias(f"{prefix}.attention.output.dense"),
            f"{layer}.ffn_up": get_weight_and_bias(f"{prefix}.intermediate.dense"),
            f"{layer}.ffn_down": get_weight_and_bias(f"{prefix}.output.dense"),
        }
        for name, (weight, bias) in linears.items():
            rows, scales = _quantize_rows(weight)
            weights |= {f"{name}.weight": rows.T, f"{name}.scales": scales.T, f"{name}.bias": bias}
        norms |= {f"{layer}.attention_output": f"{prefix}.attention.output", f"{layer}.ffn_down": f"{prefix}.output"}
    for name, module in norms.items():
        weights[f"{name}.norm.weight"], weights[f"{name}.norm.bias"] = get_weight_and_bias(f"{module}.LayerNorm")
    return {name: tensor.contiguous() for name, tensor in weights.items()}


def _compute_position_buckets(config: Mapping[str, Any], max_tokens: int) -> Tensor:
    """Returns each offset's row in the position table. Near offsets have one each; far ones share log buckets."""
    bucket_count, max_exact = config["position_buckets"], config["position_buckets"] // 2
    max_distance = max(config["max_relative_positions"], 0) or config["max_position_embeddings"]
    offsets = torch.arange(1 - max_tokens, max_tokens)
    log_distances = torch.log(offsets.abs().clamp(min=max_exact) / max_exact)
    log_buckets = (log_distances / math.log((max_distance - 1) / max_exact) * (max_exact - 1)).ceil() + max_exact
    bucket_offsets = torch.where(offsets.abs() <= max_exact, offsets, log_buckets.long() * offsets.sign())
    return (bucket_offsets + bucket_count).clamp(0, 2 * bucket_count - 1)
