#!/bin/sh
# Makes the small project that is in the pictures, in the current folder.
set -eu
git init -q -b main
git commit -q --allow-empty -m Start
cat >price.py <<'END'
def subtotal(items):
    return sum(price * count for price, count in items)


def total(items, shipping=5):
    return subtotal(items) + shipping
END
cat >test_price.py <<'END'
import unittest
from price import total


class Price(unittest.TestCase):
    def test_total(self):
        self.assertEqual(total([(10, 2)]), 25)
END
cat >receipt.py <<'END'
from price import total


def lines(items):
    return [f"Total: {total(items):.2f}"]
END
cat >tax.py <<'END'
RATES = {"CA": 0.0725, "NY": 0.04}


def due(state, cents):
    return int(cents * RATES[state])
END
echo __pycache__ >.gitignore
cat >BACKLOG.md <<'END'
# Tonight

- [ ] Ship for free above $50
  - [ ] Show shipping on the receipt
- [ ] Add sales tax for Texas
  Round to whole cents.
- [ ] Accept discount codes
- [ ] Charge in other currencies
- [ ] Export orders as CSV
- [ ] Search the catalogue
  - [ ] Suggest names as you type
- [x] Choose a name
END
git uap init --agents none --name ada >/dev/null
cat >>.uap/policy.yaml <<'END'
queue:
  checks: python3 -m unittest
missions:
  worker: claude
  secrets: [ANTHROPIC_API_KEY]
END
git add -A
git commit -q --no-verify -m 'Open the shop'
