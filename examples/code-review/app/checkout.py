"""Checkout for a tiny shop. It has bugs on purpose, for the council to find."""

from app import db


def total(prices: list[float], discount: float = 0) -> float:
    return sum(prices) * (1 - discount)


def checkout(connection, email: str, item: int, quantity: int, price: float) -> dict:
    user = db.find_user(connection, email)
    if not db.take_stock(connection, item, quantity):
        return {"ok": False}
    return {"ok": True, "user": user[0], "charge": total([price] * quantity)}
