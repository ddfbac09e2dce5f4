"""HTTP with bounded retries, and a plain message for each way in which it fails."""

from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import ConnectTimeoutError, ProxyError, ReadTimeoutError
from urllib3.util import Retry

from analysis.base.errors import ClassroomError, NotAtHandError

CONNECT_SECONDS = 3
THROTTLED = (406, 429)
UNAVAILABLE = (500, 502, 503, 504)


class Web:
    """Sends one request at a time. A host that could not be reached is not tried again in the same run."""

    def __init__(self, patience: float = 60, backoff: float = 1) -> None:
        self.backoff = backoff
        self._patience = patience
        self._answered: set[str] = set()
        self._unreachable: dict[str, str] = {}
        retry = Retry(
            total=5,
            connect=1,
            read=1,
            other=0,
            status_forcelist=THROTTLED + UNAVAILABLE,
            backoff_factor=backoff,
            retry_after_max=60,
            raise_on_status=False,
        )
        self._session = requests.Session()
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))

    def get(self, url: str) -> bytes:
        host = urlsplit(url).netloc
        if host in self._unreachable:
            raise NotAtHandError(self._unreachable[host])
        try:
            reply = self._session.get(url, timeout=(CONNECT_SECONDS, self._patience))
        except requests.RequestException as error:
            raise self._explained(host, error) from error
        self._answered.add(host)
        if reply.status_code in THROTTLED:
            raise ClassroomError(f"{host} keeps saying there are too many requests ({reply.status_code}). Try later.")
        if reply.status_code in UNAVAILABLE:
            raise ClassroomError(f"{host} is unavailable ({reply.status_code}) after several tries. Try later.")
        if not reply.ok:
            raise ClassroomError(f"{host} answered {reply.status_code} {reply.reason} to {url}.")
        return reply.content

    def _explained(self, host: str, error: requests.RequestException) -> ClassroomError:
        cause = error.args[0] if error.args else error
        cause = getattr(cause, "reason", cause)
        if isinstance(cause, ReadTimeoutError):
            return ClassroomError(f"{host} stalled: it sent nothing for {self._patience:g} seconds. Try later.")
        if not isinstance(cause, ConnectTimeoutError | ProxyError):
            return ClassroomError(f"The connection to {host} failed: {cause}")
        refused = isinstance(cause.__cause__, ConnectionRefusedError)
        message = f"{host} refused the connection." if refused else f"There is no route to {host}."
        if host in self._answered:
            return ClassroomError(f"The download stopped part way. {message}")
        self._unreachable[host] = message
        return NotAtHandError(message)
