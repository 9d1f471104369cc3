"""Identity-based encryption: FullIdent of Boneh and Franklin, "Identity-Based Encryption from the Weil Pairing".

This is a prototype, with a format of its own.
"""

import hashlib
import secrets
from typing import NamedTuple

from pairlane.bls12_381 import G1, G2, Gt, Scalar, pairing

TAG = b"PAIRLANE-EXAMPLE-IBE-V01-"


class Ciphertext(NamedTuple):
    """U, V and W of the paper."""

    point: G1
    masked_seed: bytes
    masked_message: bytes


def masked(data: bytes, purpose: bytes, key: bytes | Gt) -> bytes:
    """Add a stream from `key` to `data`. Doing it twice undoes it."""
    stream = hashlib.shake_256(TAG + purpose + bytes(key)).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, stream, strict=True))


def point_of(identity: str) -> G2:
    """Anyone can compute this public key from the name alone."""
    return G2.hash_to_curve(identity.encode(), TAG + b"BLS12381G2_XMD:SHA-256_SSWU_RO_")


def encrypt(authority: G1, identity: str, message: bytes) -> Ciphertext:
    """Encrypt to `identity`, under the authority's public key."""
    seed = secrets.token_bytes(32)
    r = Scalar.hash_to_scalar(seed + message, TAG + b"NONCE")
    shared = pairing(authority, point_of(identity)) ** r
    return Ciphertext(G1.generator() * r, masked(seed, b"SEED", shared), masked(message, b"TEXT", seed))


def decrypt(private_key: G2, ciphertext: Ciphertext) -> bytes | None:
    """Return the message, unless the key is wrong or the ciphertext was changed."""
    seed = masked(ciphertext.masked_seed, b"SEED", pairing(ciphertext.point, private_key))
    message = masked(ciphertext.masked_message, b"TEXT", seed)
    r = Scalar.hash_to_scalar(seed + message, TAG + b"NONCE")
    return message if G1.generator() * r == ciphertext.point else None


if __name__ == "__main__":
    master = Scalar.random()
    letter = encrypt(G1.generator() * master, "sales@example.org", b"pairings")
    for name in ("sales@example.org", "press@example.org"):
        print(name, "reads", decrypt(point_of(name) * master, letter))
