"""Downloads a SmolLM2 model and writes it as FOLDER/model.gguf: convert_model.py MODEL FOLDER.

llama.cpp's own converter needs PyTorch, which is many times the size of the model.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download


def read_tensors(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """NumPy has no bfloat16, which is the upper half of a float32."""
    raw = np.memmap(path, dtype=np.uint8, mode="r")
    data_start = 8 + int(raw[:8].view("<u8")[0])
    for name, tensor in json.loads(bytes(raw[8:data_start])).items():
        if name == "__metadata__":
            continue
        if tensor["dtype"] != "BF16":
            raise ValueError(f"{name} is {tensor['dtype']}, not BF16")
        start, end = (data_start + offset for offset in tensor["data_offsets"])
        halves = np.asarray(raw[start:end]).view("<u2")
        yield name, (halves.astype("<u4") << 16).view("<f4").reshape(tensor["shape"])


def pair_rotated_rows(weights: np.ndarray, heads: int) -> np.ndarray:
    """Transformers rotates each head's two halves against each other, and llama.cpp rotates neighbouring rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_vocabulary(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def convert(model: str, folder: Path) -> None:
    for file in ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"):
        hf_hub_download(model, file, local_dir=folder)
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(folder / "model.gguf", "llama")
    add_shape(writer, config)
    add_vocabulary(writer, folder)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in read_tensors(folder / "model.safetensors"):
        if name.endswith("q_proj.weight"):
            weights = pair_rotated_rows(weights, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            weights = pair_rotated_rows(weights, config["num_key_value_heads"])
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)

    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
