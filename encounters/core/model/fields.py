"""Typed records from what people type.

Commands, forms, spreadsheets and TOML files all come through here, so they take the same
spellings and explain a mistake in the same words. What is allowed stands in the annotations.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, inspect

from encounters.core import limits
from encounters.core.dice import at_grade, parse_dice, parse_pool, plain_minus
from encounters.core.model import vocabulary
from encounters.core.spelling import as_word, clean, find, pick
from encounters.core.wording import Msg, Refusal, label, msg

Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Shift = Annotated[int, Meta(ge=-99, le=99)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Word = Annotated[str, Meta(max_length=limits.NAME)]
Prose = Annotated[str, Meta(extra={"form": "prose"})]
DiceText = Annotated[str, Meta(extra={"form": "dice"})]
# The same, with dice of several kinds.
Damage = Annotated[str, Meta(extra={"form": "damage"})]
# Points, a percentage of them, or the level of a condition.
Threshold = Annotated[str, Meta(extra={"form": "threshold"})]
# Dice or a number that may grow with the result of a check, as in 2W6+2QS.
Graded = Annotated[str, Meta(extra={"form": "graded"})]
Kind = Annotated[str, Meta(extra={"form": "kind"})]
Takes = Annotated[str, Meta(extra={"form": "takes"})]
Moment = Annotated[str, Meta(extra={"form": "moment"})]
Affected = Annotated[str, Meta(extra={"form": "affected"})]
Area = Annotated[str, Meta(extra={"form": "area"})]
# What `condition` takes after the name of whom.
EffectText = Annotated[str, Meta(max_length=200)]
# Initiative is written with its fixed part first, as in 12+1W6.
Initiative = Annotated[str, Meta(extra={"form": "initiative"})]

S = TypeVar("S", bound=Struct)

_BLANKS = ("", "-")
_TRUTHS = {"true": True, "1": True, "x": True, "y": True, "j": True, "wahr": True}
_TRUTHS |= {"false": False, "0": False, "n": False, "falsch": False}


class Field(Struct, frozen=True):
    key: str
    attribute: str
    kind: inspect.Type
    required: bool
    default: object

    def read(self, value: object, path: str = "") -> Any:
        """The typed value. A blank or a lone dash stands for the default."""
        if is_blank(value) and not self.required:
            return self.default
        return read(self.kind, value, path or self.key)


@cache
def fields(record: type[Struct]) -> dict[str, Field]:
    info = inspect.type_info(record)
    assert isinstance(info, inspect.StructType)
    return {field.encode_name: _field(field) for field in info.fields}


def _field(field: inspect.Field) -> Field:
    factory = field.default_factory
    default = field.default if factory is msgspec.NODEFAULT else factory()
    return Field(field.encode_name, field.name, field.type, field.required, default)


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and plain_minus(value).strip() in _BLANKS)


def build(record: type[S], values: object, path: str = "") -> S:
    if not isinstance(values, Mapping):
        raise _wrong(path, values, msg("allowed.table"))
    known, found = fields(record), {}
    prefix = f"{path}." if path else ""
    for typed, value in values.items():
        try:
            field = known.get(typed) or known[pick(str(typed), known, "key")]
        except Refusal as refusal:
            where = prefix + clean(str(typed))
            raise Refusal("error.key", key=where, why=refusal.reason, keys=tuple(known)) from None
        found[field.attribute] = field.read(value, prefix + field.key)
    for field in known.values():
        if field.required and field.attribute not in found:
            raise Refusal("error.required", key=prefix + field.key, allowed=allowed(field.kind))
    return record(**found)


def read(kind: inspect.Type, value: object, key: str) -> Any:
    if word := find(str(value), _words_beside(kind)):
        return word
    whole, kind = kind, _sole(kind)
    match kind:
        case inspect.StructType():
            return build(kind.cls, value, key)
        case inspect.DictType() if isinstance(value, Mapping):
            return {
                read(kind.key_type, name, key): read(kind.value_type, item, f"{key}.{clean(name)}")
                for name, item in value.items()
            }
        case inspect.VarTupleType():
            items = value if isinstance(value, list | tuple) else _split(kind, value)
            return tuple(read(kind.item_type, item, key) for item in items)
    found = _scalar(kind, value) if isinstance(value, str | int | float) else None
    if found is None:
        raise _wrong(key, value, allowed(whole))
    return found


def _sole(kind: inspect.Type) -> inspect.Type:
    """The type behind `X | None`."""
    if isinstance(kind, inspect.UnionType):
        return next(part for part in kind.types if not isinstance(part, inspect.NoneType))
    return kind


def _words_beside(kind: inspect.Type) -> tuple[str, ...]:
    """Those that will do in place of a number."""
    others = kind.types[1:] if isinstance(kind, inspect.UnionType) else ()
    words = (each.values for each in others if isinstance(each, inspect.LiteralType))
    return tuple(map(str, next(words, ())))


def _split(kind: inspect.VarTupleType, value: object) -> list[object]:
    if not isinstance(value, str):
        return [value]
    marks = "[,;/]" if isinstance(kind.item_type, inspect.IntType | inspect.FloatType) else "[,;]"
    return [part for part in re.split(marks, value) if part.strip()]


def _scalar(kind: inspect.Type, value: str | float) -> object:
    text = str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
    match kind:
        case inspect.Metadata(extra={"form": "prose"}):
            return "\n".join(map(clean, text.strip().splitlines()))
        case inspect.Metadata(extra={"form": "graded"}):
            text = "".join(plain_minus(clean(text)).upper().split())
            return text if _dice(at_grade(text, 1), fixed_first=False) else None
        case inspect.Metadata(extra={"form": "damage"}):
            with suppress(Refusal):
                return "+".join(map(str, parse_pool(text)))
        case inspect.Metadata(extra={"form": "threshold"}):
            return _threshold(text.replace(" ", ""))
        case inspect.Metadata(extra={"form": "kind"}):
            return vocabulary.read_kind(text)
        case inspect.Metadata(extra={"form": "takes"}):
            taking = vocabulary.read_taking(clean(text))
            return str(taking) if taking else None
        case inspect.Metadata(extra={"form": "moment"}):
            return vocabulary.read_moment(text)
        case inspect.Metadata(extra={"form": "area"}):
            return vocabulary.read_area(text)
        case inspect.Metadata(extra={"form": "affected"}):
            return vocabulary.key_in("affected", text.strip())
        case inspect.Metadata(extra={"form": form}):
            return _dice(text, fixed_first=form == "initiative")
        case inspect.StrType():
            text = clean(text)
            fits = (kind.min_length or 0) <= len(text) <= (kind.max_length or limits.LINE)
            return text if fits else None
        case inspect.BoolType():
            word = find(text, ("yes", "no"))
            return word == "yes" if word else _TRUTHS.get(text.strip().lower())
        case inspect.LiteralType():
            return find(text.strip(), [str(word) for word in kind.values])
        case inspect.IntType() | inspect.FloatType():
            return _number(kind, text)
    return None


def _threshold(text: str) -> str | None:
    name, _, level = text.partition(":")
    if find(name, ["pain"]) and re.fullmatch("[1-4]", level):
        return f"pain:{level}"
    return text if re.fullmatch(vocabulary.THRESHOLD, text) else None


def _dice(text: str, *, fixed_first: bool) -> str | None:
    try:
        dice = parse_dice(text)
    except Refusal:
        return None
    return f"{dice.bonus}+{dice.bare}" if fixed_first and dice.number and dice.bonus else str(dice)


def _number(kind: inspect.IntType | inspect.FloatType, text: str) -> float | None:
    text = re.sub(r"^([+-])\s+", r"\1", plain_minus(text).strip()).replace(",", ".")
    # Three decimals are refused, because 1.000 could be one or a thousand.
    if not re.fullmatch(r"[+-]?\d{1,9}(\.(\d{1,2}|\d{4,20}))?", text):
        return None
    number = float(text)
    assert kind.ge is not None and kind.le is not None, "every number in a record is bounded"
    if not kind.ge <= number <= kind.le:
        return None
    if isinstance(kind, inspect.FloatType):
        return number
    return int(number) if number.is_integer() else None


def allowed(kind: inspect.Type) -> Msg:
    if words := _words_beside(kind):
        return msg("allowed.or", one=allowed(_sole(kind)), other=tuple(map(label, words)))
    match kind := _sole(kind):
        case inspect.Metadata(extra={"form": "dice" | "damage" | "initiative"}):
            return msg("allowed.dice", most=limits.DICE)
        case inspect.Metadata(extra={"form": form}) if form != "prose":
            return msg(f"allowed.{form}")
        case inspect.IntType():
            return msg("allowed.whole", least=kind.ge or 0, most=kind.le or 0)
        case inspect.FloatType():
            return msg("allowed.number", least=int(kind.ge or 0), most=int(kind.le or 0))
        case inspect.BoolType():
            return msg("allowed.truth")
        case inspect.LiteralType():
            return msg("allowed.one_of", words=tuple(as_word(str(each)) for each in kind.values))
        case inspect.VarTupleType():
            return msg("allowed.list", each=allowed(kind.item_type))
        case inspect.DictType() | inspect.StructType():
            return msg("allowed.table")
        case inspect.StrType(max_length=int(most)):
            return msg("allowed.text", most=most)
    return msg("allowed.text", most=limits.LINE)


def _wrong(key: str, value: object, what: Msg) -> Refusal:
    return Refusal("error.value", key=key, typed=clean(str(value))[: limits.NAME], allowed=what)


def plain(value: object) -> Any:
    """As it comes back from a file: tables, lists, texts and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))


def written(value: object) -> str:
    """A value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        numbers = all(isinstance(item, int) for item in value)
        return ("/" if numbers else ", ").join(map(written, value))
    if isinstance(value, float):
        return f"{value:g}"
    return "" if value is None else str(value)
