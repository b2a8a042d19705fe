"""Authors' names as they are compared."""

from citewell.rag.text.words import words


def person_key(name: str) -> str:
    """The name without case, accents, punctuation or middle initials. Libraries store these."""
    parts = words(name.replace("'", "").replace("’", ""))
    spelt_out = [part for part in parts if len(part) > 1]
    return " ".join(spelt_out if len(spelt_out) > 1 else parts)


def name_orders(key: str) -> list[str]:
    """The key as given, then with the family name moved to the other end."""
    parts = key.split()
    return [" ".join(parts[cut:] + parts[:cut]) for cut in range(len(parts))]
