"""Every setting, read from the library's `settings.toml` and then from the environment."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError

from citewell.rag.errors import InputError

WriterName = Literal["auto", "openai", "local", "quotes"]
SETTINGS_FILE = "settings.toml"
_ENDPOINT_VARIABLES = {"base_url": "OPENAI_BASE_URL", "api_key": "OPENAI_API_KEY"}


class Settings(BaseModel):
    """Each field can be set in `settings.toml`, or as `CITEWELL_<FIELD>` in the environment."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    writer: WriterName = "auto"
    base_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    api_key: SecretStr | None = None
    model: str = "gpt-5.4-mini"
    deadline: float = Field(default=60, gt=0)
    prompt_tokens: int = Field(default=3000, ge=500)
    local_model: str = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"
    query_prompt: str | None = None
    document_prompt: str | None = None
    chinese_embedder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    checker: str = "cross-encoder/nli-deberta-v3-base"
    reader: str = "deepset/roberta-base-squad2"
    device: Literal["auto", "int8", "cpu", "cuda", "mps"] = "auto"
    chroma_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    chroma_token: SecretStr | None = None
    chroma_tenant: str = "default_tenant"
    chroma_database: str = "default_database"
    chroma_timeout: float = Field(default=30, gt=0)

    @classmethod
    def load(cls, folder: Path, **overrides: Any) -> Self:
        """The file in `folder`, then the environment, then `overrides` that are not None."""
        merged: dict[str, Any] = {}
        for layer in (_read_file(folder), _read_environment(), overrides):
            given = {name: value for name, value in layer.items() if value not in (None, "")}
            # A key goes only to the URL that was given the same way.
            if "base_url" in given:
                merged.pop("api_key", None)
            elif "base_url" in merged:
                given.pop("api_key", None)
            merged |= given
        return cls._validated(merged)

    @classmethod
    def save(cls, folder: Path, **changes: Any) -> None:
        """Writes `changes` to the file in `folder`, for its owner only. None removes a setting."""
        import tomlkit

        values = {**_read_file(folder), **changes}
        values = {name: value for name, value in values.items() if value not in (None, "")}
        cls._validated(values)
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f"{SETTINGS_FILE}.new"
        draft.touch(mode=0o600)
        draft.write_text(tomlkit.dumps(values), encoding="utf-8")
        draft.replace(folder / SETTINGS_FILE)

    @classmethod
    def _validated(cls, values: Mapping[str, Any]) -> Self:
        try:
            return cls(**values)
        except ValidationError as error:
            faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
            raise InputError(f"A setting is wrong ({faults}).") from None

    @property
    def has_endpoint(self) -> bool:
        return bool(self.base_url or self.api_key)


def default_library() -> Path:
    return Path(os.environ.get("CITEWELL_LIBRARY") or platformdirs.user_data_dir("citewell"))


def cache_folder() -> Path:
    """Where converted models and the sample live. All of it can be made again."""
    return Path(os.environ.get("CITEWELL_CACHE") or platformdirs.user_cache_dir("citewell"))


def _read_file(folder: Path) -> dict[str, Any]:
    path = folder / SETTINGS_FILE
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None


def _read_environment() -> dict[str, Any]:
    return {
        name: os.environ.get(_ENDPOINT_VARIABLES.get(name, f"CITEWELL_{name.upper()}"))
        for name in Settings.model_fields
    }
