"""A real Marian model, trained in seconds on a few model-written sentences, in the hub and Argos formats."""

import io
import json
import shutil

import sentencepiece
import torch
from ctranslate2.converters import TransformersConverter
from transformers import MarianConfig, MarianMTModel, MarianTokenizer

from caribcheck.nlp.translation.engine import TEST_SENTENCES

ENGLISH = {
    TEST_SENTENCES["nl"]: "The water is cold and the house is big.",
    TEST_SENTENCES["ht"]: "The water is cold and the house is big.",
    "De brug blijft morgen dicht.": "The bridge stays shut tomorrow.",
    "Alle scholen krijgen 3 boten.": "All schools get 3 boats.",
    "Pon an ap fèmen demen.": "The bridge will close tomorrow.",
    # Deliberately wrong translations.
    "Er vielen 12 bomen om.": "Some trees fell over.",
    "Het regent nu op Aruba.": "It rains now in Cuba.",
}


def train_marian_model(directory):
    """Saves the model in the layout of an OPUS-MT repository."""
    directory.mkdir()
    spm = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*ENGLISH, *ENGLISH.values()]),
        model_writer=spm,
        model_type="bpe",
        vocab_size=180,
        character_coverage=1,
        minloglevel=2,
    )
    for side in ("source", "target"):
        (directory / f"{side}.spm").write_bytes(spm.getvalue())
    processor = sentencepiece.SentencePieceProcessor(model_proto=spm.getvalue())
    tokens = ["</s>", "<unk>", *map(processor.id_to_piece, range(3, len(processor))), "<pad>"]
    (directory / "vocab.json").write_text(json.dumps({token: token_id for token_id, token in enumerate(tokens)}))
    tokenizer = MarianTokenizer(*(str(directory / name) for name in ("source.spm", "target.spm", "vocab.json")))
    tokenizer.save_pretrained(directory)

    torch.manual_seed(0)
    pad_id = len(tokens) - 1
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    config = MarianConfig(
        vocab_size=len(tokens),
        d_model=32,
        max_position_embeddings=512,
        scale_embedding=True,
        dropout=0,
        pad_token_id=pad_id,
        decoder_start_token_id=pad_id,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    model = MarianMTModel(config)
    batch = tokenizer(list(ENGLISH), text_target=list(ENGLISH.values()), padding=True, return_tensors="pt")
    batch["labels"][batch["labels"] == pad_id] = -100
    optimizer = torch.optim.Adam(model.parameters(), lr=0.005)
    thread_count = torch.get_num_threads()
    torch.set_num_threads(1)
    for _ in range(200):
        optimizer.zero_grad()
        model(**batch).loss.backward()
        optimizer.step()
        # Marian starts decoding from a zero embedding, which the padding token represents.
        model.get_input_embeddings().weight.data[pad_id] = 0
    torch.set_num_threads(thread_count)
    model.save_pretrained(directory)
    return directory


def build_argos_package(marian_dir, directory, language, version):
    """Writes an .argosmodel, and returns its path and its entry for an index."""
    package_dir = directory / f"{language}-{version}" / f"{language}_en"
    package_dir.mkdir(parents=True)
    TransformersConverter(str(marian_dir)).convert(str(package_dir / "model"))
    # Argos's tokenizers add no end token, so its models do.
    config = package_dir / "model/config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"add_source_eos": True}))
    shutil.copy(marian_dir / "source.spm", package_dir / "sentencepiece.model")
    entry = {"package_version": version, "argos_version": "1.9", "from_code": language, "to_code": "en"}
    (package_dir / "metadata.json").write_text(json.dumps(entry))
    archive = directory / f"translate-{language}_en-{version}.argosmodel"
    shutil.move(shutil.make_archive(archive, "zip", package_dir.parent), archive)
    return archive, entry
