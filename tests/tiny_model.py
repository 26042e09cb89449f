"""Builds a real, tiny GGUF model for the tests of the local runtime.

    python -m tests.tiny_model /tmp/tiny.gguf
    COUNCILD_TEST_GGUF=/tmp/tiny.gguf pytest

It downloads 270 MB and needs `gguf` and `numpy`. Its answers are well-formed and worthless.
"""

import getpass
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

SOURCE = "HuggingFaceTB/SmolLM2-135M-Instruct"
PATH = os.environ.get("COUNCILD_TEST_GGUF", "")

needed = pytest.mark.skipif(
    not PATH,
    reason="needs a model: run `python -m tests.tiny_model PATH`, then set COUNCILD_TEST_GGUF=PATH",
)


def build():
    built = Path(tempfile.gettempdir(), f"councild-{getpass.getuser()}-smollm2-135m-q8.gguf")
    if not built.exists():
        unfinished = built.with_suffix(f".{os.getpid()}")
        convert(unfinished)
        unfinished.replace(built)
    return built


def fetch(name):
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(SOURCE, name)).read_bytes()


def convert(target):
    import gguf

    config = json.loads(fetch("config.json"))
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    add_tokenizer(writer, config)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in tensors(fetch("model.safetensors")):
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp interleaves the halves of each head that RoPE rotates together.
            halves = tensor.reshape(count, 2, len(tensor) // count // 2, -1)
            tensor = halves.swapaxes(1, 2).reshape(tensor.shape)
        kind = gguf.GGMLQuantizationType["F32" if tensor.ndim == 1 else "Q8_0"]
        renamed = names.get_name(name, try_suffixes=(".weight",))
        writer.add_tensor(renamed, gguf.quantize(tensor, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def add_tokenizer(writer, config):
    from gguf import TokenType

    tokenizer = json.loads(fetch("tokenizer.json"))
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [TokenType.CONTROL if token in special else TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(json.loads(fetch("tokenizer_config.json"))["chat_template"])


def tensors(data):
    """A safetensors file of BF16, which is the upper half of an F32."""
    import numpy

    start = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(data[8:start]).items():
        if name != "__metadata__":
            first, last = entry["data_offsets"]
            halves = numpy.frombuffer(data[start + first : start + last], "<u2")
            yield name, (halves.astype("<u4") << 16).view("<f4").reshape(entry["shape"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(shutil.copyfile(build(), sys.argv[1]))
