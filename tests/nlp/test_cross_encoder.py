import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

from caribcheck.cache import artifact_cache
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.params import CheckParams
from caribcheck.nlp.inference import deberta
from caribcheck.nlp.inference.cross_encoder import CrossEncoder, get_cross_encoder
from caribcheck.nlp.inference.tokenizer import Tokens, load_tokenizer

RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
PAIRS = [
    ("The bridge at Rio Cobre is closed.", "The bridge is shut."),
    ("The bridge at Rio Cobre is closed.", "The bridge is open."),
    ("The bridge at Rio Cobre is closed.", "Mangoes are cheap in June."),
    ("", ""),
    ("half an emoji \ud83d and [SEP]", "rain " * 400),
]


@pytest.mark.parametrize("use_int8", [True, False])
def test_deberta_agrees_with_transformers_at_near_and_far_offsets(tmp_path, monkeypatch, use_int8):
    monkeypatch.setattr(artifact_cache, "get_user_cache_dir", lambda: tmp_path)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_vnni": use_int8})
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 4, "num_attention_heads": 2}
    position_options = {"position_buckets": 16, "max_position_embeddings": 64, "pos_att_type": ["p2c", "c2p"]}
    config = DebertaV2Config(vocab_size=50, initializer_range=0.12, **sizes, **position_options, **deberta._V3_CONFIG)
    reference_model = DebertaV2ForSequenceClassification(config).eval()
    save_file(
        {name: weights.numpy() for name, weights in reference_model.state_dict().items()},
        tmp_path / "model.safetensors",
    )
    pairs = [Tokens([1, 7, 8, 9, 2, *range(5, 5 + size), 2], []) for size in (1, 40, 9)]

    actual = deberta.Deberta("tiny", "0", config.to_dict(), tmp_path / "model.safetensors", 64).compute_features(pairs)

    for pair, features in zip(pairs, actual, strict=True):
        with torch.no_grad():
            expected = reference_model.deberta(torch.tensor([pair.ids])).last_hidden_state[0, :1]
        assert np.abs(features - expected.numpy()).mean() < 0.03


@pytest.fixture(scope="module")
def unigram(tmp_path_factory):
    tokens = ["[CLS]", "[SEP]", "▁", "[UNK]", "a", "b", "é", "▁a", "ab", "bab", "▁abab", "ba", "fi", "zzz"]
    full_tokenizer = Tokenizer(
        models.Unigram([(token, -1.0 - 7 * index % 11) for index, token in enumerate(tokens)], 3, False)
    )
    full_tokenizer.add_special_tokens(tokens[:2])
    full_tokenizer.normalizer, full_tokenizer.pre_tokenizer = normalizers.NFKC(), pre_tokenizers.Metaspace()
    full_tokenizer.post_processor = processors.BertProcessing(("[SEP]", 1), ("[CLS]", 0))
    full_tokenizer.save(str(file := tmp_path_factory.mktemp("unigram") / "tokenizer.json"))
    full_tokenizer.enable_truncation(24)
    full_tokenizer.encode_special_tokens = True
    return full_tokenizer, file


TEXTS = st.lists(st.sampled_from([*"aab  ﬁzx\0", "e\u0301", "[SEP]"]), max_size=20).map("".join)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(TEXTS, TEXTS), max_size=3))
def test_subset_tokenizer_matches_full_tokenizer(unigram, pairs):
    full_tokenizer, file = unigram
    actual = load_tokenizer(file, file.with_name("pieces"), 24)(pairs)
    expected = [full_tokenizer.encode(*pair) for pair in pairs]
    assert actual == [(encoding.ids, encoding.type_ids) for encoding in expected]


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(TEXTS)
def test_tokens_do_not_depend_on_batch_size(unigram, text):
    full_tokenizer, file = unigram
    tokenize = load_tokenizer(file, file.with_name("pieces"), 24)
    assert tokenize([text])[0].ids == tokenize([text] * 1025)[0].ids == full_tokenizer.encode(text).ids


def test_corrupt_vocabulary_is_rebuilt(unigram, tmp_path):
    full_tokenizer, file = unigram
    load_tokenizer(file, tmp_path / "pieces", 24)
    arrays = load_file(path := tmp_path / "pieces/vocabulary.safetensors")
    save_file(arrays | {"ids": 0 * arrays["ids"]}, path)
    (tokens,) = load_tokenizer(file, tmp_path / "pieces", 24)([("abab", "ba")])
    assert tokens.ids == full_tokenizer.encode("abab", "ba").ids


@pytest.mark.slow
@pytest.mark.parametrize("model_name", [RERANKER, CheckParams().entailment])
def test_a_pair_gets_the_same_logits_in_any_batch(model_name):
    model = get_cross_encoder(model_name)
    batch_logits = model.compute_logits(PAIRS)
    assert np.isfinite(batch_logits).all()
    assert np.array_equal(batch_logits[:4], np.concatenate([model.compute_logits([pair]) for pair in PAIRS[:4]]))
    assert model.compute_logits([]).shape == (0, len(model.labels))


@pytest.mark.slow
def test_relation_order_is_fixed():
    assert get_cross_encoder(CheckParams().entailment).predict_entailment(PAIRS[:2]).argmax(axis=1).tolist() == [0, 2]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model_name", "cause"),
    [
        (RERANKER, "is not an entailment model"),
        ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "is not a cross-encoder"),
        ("not a name", "could not get the model"),
    ],
)
def test_unsupported_model_is_reported(model_name, cause):
    with pytest.raises(CaribcheckError, match=f"{model_name} {cause}|{cause} {model_name}"):
        CrossEncoder(model_name).predict_entailment(PAIRS[:1])
