"""Secrets that no service ever issued."""

import random
import string


def noise(length, letters=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(letters, k=length))


TOKEN = "ghp_" + noise(36)
KEY_LINES = [noise(64 + number)[:64] for number in range(30)]
PRIVATE_KEY = "\n".join(
    ["-----BEGIN RSA " + "PRIVATE KEY-----", *KEY_LINES, "-----END RSA " + "PRIVATE KEY-----"]
)
