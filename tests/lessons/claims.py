"""What the course claims: for each page, phrases of its text and what must hold for them to be true.

A page is its step's number, with "a" for the answer. `FIGURE` marks a phrase whose live numbers must come out
just so, mostly as textbooks print them, so that finding the phrase on the card is the whole check.
"""

from tests.lessons import claims_foundations, claims_judgement, claims_training

CLAIMS = claims_foundations.CLAIMS | claims_training.CLAIMS | claims_judgement.CLAIMS
