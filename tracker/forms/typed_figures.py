"""A form shows a derived figure as a hint, and asks about a typed one when the level or hit dice change."""

from dataclasses import dataclass

from django import forms

from grapple_rules.english import signed
from grapple_rules.fight.measures import SIZES, feet_and_inches
from grapple_rules.fight.sheet import Sheet
from grapple_rules.games import Scale, derived

KEEP = "keep"
FOLLOW = "follow"


def hint(scale: Scale, sheet: Sheet, name: str) -> str:
    """Returns what a figure would be if it were left blank, as someone would write it."""
    value = derived.value(scale.game, sheet, name)
    match name:
        case "thac0":
            return scale.attack_figure(value)
        case "saves":
            return " ".join(map(str, value))
        case "strength_to_hit" | "strength_damage":
            return signed(value)
        case "size":
            return SIZES[value].name
        case "height":
            return feet_and_inches(value)
    return f"{value:,}"


@dataclass(frozen=True)
class Question:
    """This asks whether to keep a typed figure, or to let it follow the new level or hit dice."""

    figure: str
    html_name: str
    label: str
    typed: str
    derived: str
    training: str
    answer: str | None

    @property
    def is_answered(self) -> bool:
        return self.answer in (KEEP, FOLLOW)

    @property
    def follows(self) -> bool:
        return self.answer == FOLLOW


def questions_for(form: forms.BaseForm, scale: Scale, was: Sheet, now: Sheet) -> list[Question]:
    """Returns them with whatever answers the form was sent. `typed_figures.html` shows them."""
    labels = {"thac0": scale.attack_label, "saves": "Saves", "xp": "XP"}
    questions = []
    for name in derived.left_behind(scale.game, was, now):
        html_name = form.add_prefix(f"typed_{name}")
        typed = getattr(now, name)
        question = Question(
            name,
            html_name,
            labels[name],
            typed=scale.attack_figure(typed) if name == "thac0" else str(typed),
            derived=hint(scale, now, name),
            training=now.training,
            answer=form.data.get(html_name),
        )
        questions.append(question)
    return questions


def require_answers(questions: list[Question]) -> None:
    if not all(question.is_answered for question in questions):
        raise forms.ValidationError("Nothing is saved yet. Choose whether to keep what was typed.")
