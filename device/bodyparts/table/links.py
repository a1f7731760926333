"""The addresses by which players and the GM reach the pages."""

from bodyparts.table.keys import KeyStore


class Links:
    def __init__(self, store: KeyStore) -> None:
        self._store = store
        # None until the pages are served.
        self.address: str | None = None

    @property
    def join_code(self) -> str:
        return self._store.keys.join_code

    @property
    def join_url(self) -> str | None:
        # Secrets go after the #, which browsers never send.
        return self.address and f"{self.address}/#{self.join_code}"

    @property
    def gm_url(self) -> str | None:
        return self.address and f"{self.address}/gm#{self._store.keys.gm_token}"
