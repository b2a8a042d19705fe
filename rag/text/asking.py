"""Words that a question about any paper may use, and that so say nothing of its subject."""

from citewell.rag.text.words import terms

ASKING_TERMS = frozenset(
    terms("""
    paper work study author method model approach framework technique system algorithm one main key
    use used using apply applied propose proposed introduce report show find found get got give
    reach achieve obtain make made need take try tried test tested evaluate evaluation evaluated run
    ran result score perform performance accuracy accurate error rate dataset data benchmark
    baseline metric experiment task compare comparison improve improvement gain better best worse
    faster slower speed speedup reduce reduction increase decrease lower higher highest lowest
    maximum big large small many long well good earlier previous prior existing kind type name
    called exactly else also still limitation problem solve address idea contribution train trained
    training code available sota state art times percent share fraction proportion number say
    mention tell know like really actually new
    """)
)


def subject_terms(text: str) -> set[str]:
    return set(terms(text)) - ASKING_TERMS
