"""Who may use the server, and by which names it may be reached."""

import base64
import ipaddress
import secrets
import socket
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlsplit

from citewell.rag.errors import InputError


@dataclass(frozen=True, slots=True)
class Access:
    passwords: Mapping[str, str] = field(default_factory=dict, repr=False)
    names: frozenset[str] = frozenset()  # host names besides the loopback ones
    beyond_loopback: bool = False

    @classmethod
    def of(cls, host: str, logins: Sequence[str] = (), names: Sequence[str] = ()) -> Self:
        passwords: dict[str, str] = {}
        for login in logins:
            user, _, password = login.partition(":")
            if not (user and password) or user in passwords:
                raise InputError("Each login is NAME:PASSWORD, with a name of its own.")
            passwords[user] = password
        beyond = not _is_loopback(host)
        if (beyond or names) and not passwords:
            raise InputError(
                "Serving beyond this machine needs a login: "
                "give --login NAME:PASSWORD, or set CITEWELL_LOGIN."
            )
        own = (host, socket.gethostname()) if beyond else ()
        return cls(passwords, frozenset(name.lower() for name in (*names, *own)), beyond)

    def allows_host(self, header: str) -> bool:
        """An unknown name may be another site's, pointed at this machine. An address cannot be."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        by_address = self.beyond_loopback and _ip_address(name) is not None
        return "@" not in header and (_is_loopback(name) or name in self.names or by_address)

    def user(self, authorization: str) -> str | None:
        """Whom an `Authorization` header proves; "" where there are no logins; else None."""
        if not self.passwords:
            return ""
        scheme, _, encoded = authorization.partition(" ")
        try:
            user, _, password = base64.b64decode(encoded).decode().partition(":")
        except ValueError:
            return None
        proven = secrets.compare_digest(password.encode(), self.passwords.get(user, "").encode())
        return user if proven and scheme.lower() == "basic" and user in self.passwords else None

    def may_configure(self, user: str) -> bool:
        """The endpoint sees everyone's questions, so only the first login chooses it."""
        return user == next(iter(self.passwords), "")


def _is_loopback(name: str) -> bool:
    address = _ip_address(name)
    return address.is_loopback if address else name.lower() == "localhost"


def _ip_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
