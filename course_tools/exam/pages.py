"""What stands on the papers and in the key, in no particular format."""

from dataclasses import dataclass

from course_lib.practice.dealing import Problem
from course_lib.solution import Block, Table, Text
from course_lib.solution.blocks import Sections
from course_tools.exam.dealing import Exam

QUESTIONS_IN_A_TABLE = 4


@dataclass(frozen=True)
class Booklet:
    """It starts on a new sheet. With `room_to_work`, each section is a question to be answered."""

    title: str
    opening: list[Block]
    sections: Sections
    room_to_work: bool = False


def papers(exam: Exam) -> list[Booklet]:
    opening: list[Block] = [
        Text(f"Name: {'_' * 26}  Student id: {'_' * 12}"),
        Text("Answer every question, and show your working."),
    ]
    return [
        Booklet(
            f"{exam.title}: paper {number}",
            opening,
            [(_heading(number, i, p), p.question.blocks) for i, p in enumerate(paper, 1)],
            room_to_work=True,
        )
        for number, paper in enumerate(exam.papers, 1)
    ]


def key(exam: Exam) -> list[Booklet]:
    opening: list[Block] = [
        Text(f"Keep this from students. The exam was dealt with --seed {exam.seed}."),
        Text("The margins allow for rounding on the way."),
    ]
    n_questions = len(exam.papers[0])
    for start in range(0, n_questions, QUESTIONS_IN_A_TABLE):
        shown = range(start, min(start + QUESTIONS_IN_A_TABLE, n_questions))
        opening += _answer_tables(exam, shown)
    worked = [
        Booklet(
            f"{exam.title}: key to paper {number}",
            [],
            [(_heading(number, i, p), _worked(p)) for i, p in enumerate(paper, 1)],
        )
        for number, paper in enumerate(exam.papers, 1)
    ]
    return [Booklet(f"{exam.title}: answers", opening, []), *worked]


def solution_blocks(problem: Problem) -> list[Block]:
    return [block for step in problem.solution().steps for block in step.blocks]


def _heading(paper: int, question: int, problem: Problem) -> str:
    """It names the paper, so that a loose sheet can be placed."""
    return f"Question {question} (paper {paper}). {problem.question.title}"


def _answer_tables(exam: Exam, questions: range) -> list[Block]:
    header = ["paper", *(f"question {i + 1}" for i in questions)]
    rows = [
        [str(number), *(_accepted(paper[i]) for i in questions)]
        for number, paper in enumerate(exam.papers, 1)
    ]
    return [Table(header, rows[top : top + 30]) for top in range(0, len(rows), 30)]  # a page each


def _accepted(problem: Problem) -> str:
    margin = f" ± {problem.key.tolerance:g}" if problem.key.tolerance else ""
    return problem.written(problem.answer) + margin


def _worked(problem: Problem) -> list[Block]:
    slips = [Text(f"If {problem.written(s.answer)}: {s.message}") for s in problem.key.slips]
    return [*problem.question.blocks, Text("Solution."), *solution_blocks(problem), *slips]
