"""Selects the device (CUDA if available, else CPU), and mixed precision on hardware where it is faster."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from caribcheck.core.errors import CaribcheckError


def select_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def select_dtype(device: torch.device) -> torch.dtype:
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    # Other processors emulate bfloat16, which is slower than full precision.
    has_native_bf16 = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.bfloat16 if has_native_bf16 else torch.float32


def describe_device(device: torch.device, precision: torch.dtype) -> str:
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else "CPU"
    return f"{name}, {str(precision).removeprefix('torch.')}"


@contextmanager
def translate_oom_error() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError as error:
        raise CaribcheckError(
            "the GPU is out of memory for this model: stop other GPU processes, choose a smaller "
            "`train.model`, or use the CPU with CUDA_VISIBLE_DEVICES=''"
        ) from error
