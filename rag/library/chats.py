"""Chats, kept in the library so that they outlast a restart."""

import time
import uuid
from dataclasses import dataclass

from pydantic import TypeAdapter

from citewell.rag.answers import Answer
from citewell.rag.errors import InputError
from citewell.rag.library.library import Library

_TITLE_LENGTH = 80


@dataclass(frozen=True, slots=True)
class Chat:
    id: str
    title: str
    updated: float  # seconds since the epoch


class Chats:
    """One owner's chats. Nothing here reads or changes another owner's."""

    def __init__(self, library: Library, owner: str = "") -> None:
        self._database, self._owner = library._shelf.store.database, owner
        self._codec = TypeAdapter(Answer)

    def recent(self) -> list[Chat]:
        sql = "SELECT id, title, updated FROM chats WHERE owner = ? ORDER BY updated DESC"
        return [Chat(*row) for row in self._database.rows(sql, [self._owner])]

    def answers(self, chat_id: str) -> list[Answer]:
        saved = self._database.column(
            "SELECT answer FROM turns JOIN chats ON chat = id "
            "WHERE id = ? AND owner = ? ORDER BY number",
            [chat_id, self._owner],
        )
        return [self._codec.validate_json(answer) for answer in saved]

    def append(self, chat_id: str | None, answer: Answer, *, replace_last: bool = False) -> str:
        """Adds a turn, to a new chat if `chat_id` is None, and returns the chat's id."""
        with self._database.transaction() as connection:
            if chat_id is None:
                chat_id = uuid.uuid4().hex
                values = [chat_id, self._owner, answer.question[:_TITLE_LENGTH]]
                connection.execute("INSERT INTO chats VALUES (?, ?, ?, 0)", values)
            touch = "UPDATE chats SET updated = ? WHERE id = ? AND owner = ?"
            if not connection.execute(touch, [time.time(), chat_id, self._owner]).rowcount:
                raise InputError("That chat no longer exists. Start a new one.")
            if replace_last:
                last = "SELECT max(number) FROM turns WHERE chat = ?"
                connection.execute(f"DELETE FROM turns WHERE number = ({last})", [chat_id])
            turn = [chat_id, self._codec.dump_json(answer).decode()]
            connection.execute("INSERT INTO turns (chat, answer) VALUES (?, ?)", turn)
        return chat_id

    def delete(self, chat_id: str) -> None:
        with self._database.transaction() as connection:
            connection.execute(
                "DELETE FROM chats WHERE id = ? AND owner = ?", [chat_id, self._owner]
            )
