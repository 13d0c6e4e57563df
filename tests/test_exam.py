"""course exam: the papers, their key and the Moodle bank."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_lib import practice
from course_tools.cli import main
from course_tools.exam.dealing import deal

TITLE = r"Résumé 50% <script> & $5 a/b \input{x}"
TOPICS = list(practice.topics())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    options = ["--variants", "2", "--seed", "1", "--title", TITLE, "--output", str(folder)]
    assert main(["exam", "--topics", *TOPICS, *options]) == 0
    return folder


@pytest.fixture(scope="module")
def papers():
    return deal(TITLE, TOPICS, 2, seed=1).papers


@settings(max_examples=20)
@given(st.sampled_from(practice.kinds()), st.integers(0, 2**64))
def test_no_question_repeats_and_the_next_paper_has_another_answer(kind, seed):
    papers = deal("Exam", [kind, kind], 4, seed).papers
    assert len({repr(problem) for paper in papers for problem in paper}) == 8
    for paper, following in zip(papers, papers[1:], strict=False):
        assert not any(b.check(a.answer) for a, b in zip(paper, following, strict=True))


def test_the_key_has_the_answers_and_the_papers_do_not(folder, papers):
    asked, key = ((folder / f"{name}.html").read_text("utf-8") for name in ("papers", "key"))
    assert asked.count("Answer: ___") == 2 * len(practice.kinds())
    assert "--seed" not in asked and "--seed 1." in key
    for problem in papers[1]:
        last_line = problem.solution().to_html().splitlines()[-3]
        assert problem.written(problem.answer) in last_line
        assert last_line in key and last_line not in asked
    for page in (asked, key):
        assert "<script" not in page and not re.search(r'(src|href)="(?!data:)', page)


def test_moodle_marks_as_the_course_does(folder, papers):
    quiz = ElementTree.parse(folder / "moodle.xml").getroot()
    assert quiz[0].findtext("category/text") == f"$course$/{TITLE.replace('/', '//')}/Question 01"
    questions = [each for each in quiz if each.get("type") != "category"]
    problems = [problem for variants in zip(*papers, strict=True) for problem in variants]
    for question, problem in zip(questions, problems, strict=True):
        right, *slips = question.findall("answer")
        assert right.get("fraction") == "100" and problem.check(right.findtext("text"))
        assert float(right.findtext("tolerance", "0")) == problem.key.tolerance
        assert len(slips) >= 2
        for slip in slips:
            assert slip.get("fraction") == "0" and problem.check(slip.findtext("text")).slip
        assert problem.written(problem.answer) in question.findtext("generalfeedback/text")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
@pytest.mark.parametrize("name", ["papers.tex", "key.tex"])
def test_latex_compiles(folder, name):
    command = ["pdflatex", "-halt-on-error", name]
    run = subprocess.run(command, cwd=folder, capture_output=True, input=b"")
    assert run.returncode == 0, run.stdout[-1000:]


def test_a_seed_repeats_an_exam_and_no_seed_deals_a_new_one(tmp_path):
    def written(name, *options):
        main(["exam", "--topics", "Bayes,trees", "--output", str(tmp_path / name), *options])
        return (tmp_path / name / "papers.tex").read_bytes()

    assert written("a", "--seed", "5") == written("b", "--seed", "5")
    assert written("c") != written("d")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--topics", "tres"], 'Did you mean "trees"'),
        (["--topics", "trees", "--variants", "0"], "at least 1 and at most 500"),
        (["--topics", "trees", "--title", "a\0b"], "one line of text"),
        (["--topics", "trees", "--output", "."], "already exists"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "key.html").write_text("mine", "utf-8")
    assert main(["exam", *options]) == 1
    assert message in capsys.readouterr().err
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == ["mine"]
