"""A small open language model, run in this process in int4, as a LangChain chat model."""

import json
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.language_models.chat_models import generate_from_stream
from langchain_core.messages import AIMessageChunk, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGenerationChunk, ChatResult

from citewell.rag.errors import ModelError
from citewell.rag.models.network import cores
from citewell.rag.privacy import disable_telemetry

# Held for one step at a time, so that several chats take turns and none can keep the model.
_stepping = threading.Lock()


class LocalChatModel(BaseChatModel):
    folder: Path
    max_tokens: int = 200

    @property
    def _llm_type(self) -> str:
        return "citewell-local"

    def load(self) -> tuple[Any, Any, Any]:
        with _stepping:
            return _load(self.folder)

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        return generate_from_stream(self._stream(messages, **options))

    def _stream(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **options: Any
    ) -> Iterator[ChatGenerationChunk]:
        runtime, model, tokenizer = self.load()
        most = options.get("max_tokens", self.max_tokens)
        try:
            chat = json.dumps(convert_to_openai_messages(messages))
            prompt = tokenizer.encode(
                tokenizer.apply_chat_template(chat, add_generation_prompt=True)
            )
            parameters = runtime.GeneratorParams(model)
            parameters.set_search_options(max_length=len(prompt) + most, do_sample=False)
            generator, decoder = runtime.Generator(model, parameters), tokenizer.create_stream()
            with _stepping:
                generator.append_tokens(prompt)
            written = 0
            while not generator.is_done():
                with _stepping:
                    generator.generate_next_token()
                written += 1
                yield _chunk(decoder.decode(generator.get_next_tokens()[0]))
        except RuntimeError as error:
            raise ModelError(f"The local model failed: {error}") from error
        yield _chunk("", finish_reason="length" if written >= most else "stop")


def _chunk(text: str, **metadata: str) -> ChatGenerationChunk:
    return ChatGenerationChunk(message=AIMessageChunk(content=text, response_metadata=metadata))


@cache
def _load(folder: Path) -> tuple[Any, Any, Any]:
    disable_telemetry()
    import onnxruntime_genai as runtime

    runtime.disable_telemetry_events()
    try:
        config = runtime.Config(str(folder))
        threads = {"intra_op_num_threads": cores()}
        config.overlay(json.dumps({"model": {"decoder": {"session_options": threads}}}))
        model = runtime.Model(config)
        return runtime, model, runtime.Tokenizer(model)
    except RuntimeError as error:
        raise ModelError(f"Could not load the local model from {folder}: {error}") from error
