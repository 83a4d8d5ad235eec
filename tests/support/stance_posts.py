"""Synthetic posts whose words determine their stance."""

import random

WORDS_BY_STANCE = {
    "believe": "ferry sank tragedy pray drowned",
    "deny": "ferry sinking hoax false denies",
    "question": "ferry sinking anyone know really",
    "unrelated": "mango season market cricket music",
}


def generate_posts(count, seed=0):
    rng = random.Random(seed)
    stances = [rng.choice(list(WORDS_BY_STANCE)) for _ in range(count)]
    return [
        " ".join([*rng.sample(WORDS_BY_STANCE[stance].split(), 4), f"w{rng.randrange(40)}"]) for stance in stances
    ], stances
