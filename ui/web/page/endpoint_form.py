"""What the Settings form means, and above all where a key may go."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from citewell.rag import Settings
from citewell.rag.answers import Language
from citewell.rag.errors import InputError
from citewell.ui.web.strings import text


@dataclass(frozen=True, slots=True)
class EndpointForm:
    writer: str
    base_url: str
    model: str
    api_key: str = field(repr=False)  # blank keeps the stored one

    def changes(self, current: Settings) -> dict[str, Any]:
        """What to save. An address and its key change together, so no key reaches a new one."""
        url, key = self.base_url.strip() or None, self.api_key.strip() or None
        default = Settings.model_fields["model"].default
        changes = {"writer": self.writer, "model": self.model.strip() or default}
        if key or url != current.base_url:
            return changes | {"base_url": url, "api_key": key}
        return changes

    def applied_to(self, current: Settings, language: Language) -> Settings:
        try:
            return Settings(**dict(current) | self.changes(current))
        except ValidationError:
            raise InputError(text(language, "bad_address")) from None
