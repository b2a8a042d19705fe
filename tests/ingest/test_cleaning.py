import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citewell.ingest.cleaning import clean

MARKUP = r"""
$ $ { } * _ ` ^ ~ & < > \ . , - ' " [ ] ( ) \\ \% \$ \( \) \frac \sqrt \textbf \emph \alpha \algopt
\hat \cite \url \textbackslash ** <i> </i> <sup> </sup> &amp; &lt; `` '' -- http://a.example/ word
The x é 苔 7 42
"""
soup = st.lists(st.sampled_from([" ", *MARKUP.split()]), max_size=30).map("".join)


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        (r"a $\bf 71 \times$ speedup", "a 71 × speedup"),
        (r"$40.8$\% and $20\\%$ and 30\%", "40.8% and 20% and 30%"),
        (r"(\algopt), so \algopt uses", "(algopt), so algopt uses"),
        (r"\textbf{Bold \emph{and}} {\em slanted}", "Bold and slanted"),
        (r"$\mathcal{O}(n^2\log n)$ in $\mathbb{R}^d$", "O(n² log n) in ℝ^d"),
        (r"$\tilde{O}(\sqrt{dT})$ and \(10^{-3}\)", "Õ(√(dT)) and 10⁻³"),
        (r"$T^{2/3}$, P$\neq$NP, $\sim$5", "T^(2/3), P≠NP, ~5"),
        (r"M{\"u}ller, Fran\c{c}ois, na\"\i ve, {\o}re", "Müller, François, naïve, øre"),
        ("55{,}545 runs, 2^{nd} place", "55,545 runs, 2nd place"),
        ("``quoted'' and `single'---done", "“quoted” and ‘single’—done"),
        ("***D**ata **A**lignment* is *new*", "Data Alignment is new"),
        ("the _$k$-means transformer_ and `code`", "the k-means transformer and code"),
        ("[code](https://a.example/x_y)", "code (https://a.example/x_y)"),
        (r"\url{https://a.example/x\_y}.", "https://a.example/x_y."),
        ("<p>CO<sub>2</sub> in <i>moss</i></p><p>p &lt; 0.05</p>", "CO₂ in moss p < 0.05"),
        ("&lt;i&gt;twice&lt;/i&gt; R&amp;amp;D", "twice R&D"),
        ("<h4>Methods</h4>We dig.", "Methods: We dig."),
        ("works.To see (LoRA).We try 3%.*It* helps", "works. To see (LoRA). We try 3%. It helps"),
        ("e\u0301 \ufb01ne\u200b\n\tday\x00", "é fine day"),
    ],
)
def test_markup_becomes_plain_text(marked, plain):
    assert clean(marked) == plain


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 and $10, or $3-$4.",
        "It costs 5$ and 10$, or US$3 and US$4.",
        "For i<j and a<b and c>d, <mask> and <s> stay.",
        "50% of R&D uses snake_case and __init__ on x86_64.",
        "See https://a.example/a_b_c?x=1&copy=2--3.Next and www.Example.Org now.",
        "A* and B* give 2*3*4 and x**2 + y**2 (p<0.05*).",
        "A Ph.D. used torch.Tensor and Node.JS with --verbose on {0,1}.",
        r"The rate is $\frac{a+b}{2}$ in $2^{2^n}$ steps.",
    ],
)
def test_what_is_not_markup_stays_as_typed(text):
    assert clean(text) == text


def test_bibtex_braces_are_dropped_but_escaped_ones_stay():
    assert clean(r"{BERT} on {{Sets}} \{a\}", tex=True) == "BERT on Sets {a}"


@given(soup | st.text())
def test_cleaning_twice_changes_nothing(text):
    assert clean(clean(text)) == clean(text)


@given(soup)
def test_no_digit_is_lost(text):
    def digits(text):
        return re.findall(r"[247]", unicodedata.normalize("NFKC", text))

    assert digits(clean(text)) == digits(text)
