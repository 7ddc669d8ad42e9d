"""Codes that are never typed. A homework's begins with its class's, and so does a game's id."""

import re
import secrets

# In hexadecimal digits. A server's codes are shorter, and so a code tells where its class is kept.
CLASS, HOMEWORK, SENDER, HAND_IN = 8, 14, 8, 10


def is_by_link(code: str) -> bool:
    return is_hex(code, CLASS) or is_hex(code, HOMEWORK)


def is_hex(text: str, digits: int) -> bool:
    return bool(re.fullmatch(f"[0-9a-f]{{{digits}}}", text))


def new_class() -> str:
    return secrets.token_hex(CLASS // 2)


def new_homework(class_code: str) -> str:
    return class_code + secrets.token_hex((HOMEWORK - CLASS) // 2)


def new_sender() -> str:
    return secrets.token_hex(SENDER // 2)


def class_of(code: str) -> str:
    return code[:CLASS]
