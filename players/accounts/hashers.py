from django.contrib.auth.hashers import Argon2PasswordHasher


class OneCoreArgon2(Argon2PasswordHasher):
    """Argon2id on one thread. Django's default takes eight, and so every core, from the moves being made meanwhile."""

    parallelism = 1
    memory_cost = 19 * 1024  # KiB; with two passes, OWASP's recommendation
    time_cost = 2
