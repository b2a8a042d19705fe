from collections import Counter
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citewell.rag.chinese.dictionary import senses, simplified
from citewell.rag.chinese.glossary import glossary
from citewell.rag.chinese.segmentation import segment
from citewell.rag.chinese.translation import question_word, translate
from citewell.rag.text.words import HAN, has_chinese, terms


def library(*papers):
    held = [set(terms(paper)) for paper in papers]
    return lambda phrase: sum(set(terms(phrase)) <= paper for paper in held)


EMPTY = library()


@pytest.mark.parametrize(
    ("question", "english"),
    [
        ("有没有关于模型合并的论文？", "model merging"),
        ("请推荐几篇知识蒸馏的论文吧", "knowledge distillation"),
        ("推荐系统的冷启动", "recommender system cold start"),
        ("思维链和上下文学习", "chain-of-thought and in-context learning"),
        ("基于扩散模型的图像编辑", "image editing based on diffusion model"),
        ("非负矩阵分解", "non-negative matrix factorization"),
        ("帧级特征", "frame-level feature"),
        ("剪枝、量化，蒸馏。", "pruning, quantization, distillation"),
        ("有沒有關於模型合併的論文？", "model merging"),
        ("有没有相关的论文？", ""),
        ("", ""),
    ],
)
def test_a_question_becomes_its_subject_in_english(question, english):
    assert translate(question, EMPTY) == english


@pytest.mark.parametrize(
    ("question", "english"),
    [
        ("LoRA微调", "LoRA fine-tuning"),
        ("ＬｏＲＡ微调", "LoRA fine-tuning"),
        ("ViT-B/16的准确率", "ViT-B/16 accuracy"),
        ("1,000个样本", "1,000 sample"),
        ("比较[1]和[3]", "compare [1] and [3]"),
        ("2021年到2023年的蒸馏论文", "2021 to 2023 distillation"),
        ("参数高效微调（PEFT）", "parameter-efficient fine-tuning (PEFT)"),
        ("“Learning to learn in context”的数据集", "Learning to learn in context dataset"),
    ],
)
def test_latin_text_and_numbers_stay_in_place(question, english):
    assert translate(question, EMPTY) == english


@pytest.mark.parametrize(
    ("question", "asked_for"),
    [
        ("准确率是多少？", "accuracy"),
        ("能加速多少倍？", "times"),
        ("用了哪个数据集？", "dataset"),
        ("训练时用了几张显卡？", "GPU"),
        ("误差呢？", "error"),
        ("最多提升多少？", "improve"),
    ],
)
def test_the_fact_asked_for_is_kept(question, asked_for):
    assert asked_for in translate(question, EMPTY).split()


def test_a_subject_that_the_library_lacks_still_comes_out_in_english():
    assert translate("有没有关于地震的论文？", library("deep learning")) == "earthquake"


def test_a_rendering_that_the_library_uses_beats_one_that_it_does_not():
    assert translate("推理", EMPTY) == "reasoning"
    assert translate("推理", library("fast inference")) == "inference"


def test_neighbouring_terms_choose_between_renderings_that_the_library_uses():
    frequency = library("inference on one GPU", "reasoning about tables")
    assert translate("显卡推理", frequency) == "GPU inference"
    assert translate("表格推理", frequency) == "table reasoning"


@pytest.mark.parametrize(
    ("question", "opener"),
    [
        ("训练时用了几张显卡？", "how many"),
        ("快了多少倍？", "how many"),
        ("准确率是多少？", "how much"),
        ("它用了哪个数据集？", "which"),
        ("这篇论文用了什么损失函数？", "what"),
        ("它是如何训练的？", "how"),
        ("為什麼會過擬合？", "why"),
        ("有没有关于如何剪枝的论文？", None),
        ("哪篇论文解释了为什么会过拟合？", None),
        ("图像分割有什么新方法吗？", None),
        ("推荐几个长文本基准", None),
        ("很多大模型都有幻觉", None),
        ("LoRA微调", None),
    ],
)
def test_only_a_question_that_asks_for_a_fact_has_an_opener(question, opener):
    assert question_word(question) == opener


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("生成对抗网络训练", ["生成对抗网络", "训练"]),
        ("高中数学", ["高中", "数学"]),
        ("研究生的作文", ["研究生", "的", "作文"]),
    ],
)
def test_terms_are_the_longest_that_respect_word_boundaries(text, pieces):
    assert segment(text) == pieces


@pytest.mark.parametrize(
    ("word", "plain"),
    [
        ("黑洞", ["black hole"]),
        ("苹果", ["apple"]),
        ("北京", ["Beijing"]),
        ("湖南", ["Hunan"]),
        ("做饭", ["prepare a meal", "cook"]),
        ("模型合并", []),
    ],
)
def test_dictionary_senses_are_plain_english(word, plain):
    assert senses(word) == plain


def test_glossary_spellings_are_simplified_and_occur_once():
    rows = files("citewell.rag.chinese").joinpath("glossary.tsv").read_text("utf-8").splitlines()
    spellings = Counter(
        spelling
        for row in rows
        if row and not row.startswith("#")
        for spelling in row.split("\t")[0].split("|")
    )
    assert [spelling for spelling, count in spellings.items() if count > 1] == []
    assert [word for word in spellings if not HAN.fullmatch(word) or simplified(word) != word] == []


def test_every_long_glossary_term_is_found_whole():
    assert [word for word in glossary() if len(word) > 3 and segment(word) != [word]] == []


@settings(deadline=None)
@given(st.text(st.characters(min_codepoint=0x3400, max_codepoint=0x9FFF) | st.characters()))
def test_no_chinese_is_left_in_the_search_text(question):
    assert not has_chinese(translate(question, EMPTY))
