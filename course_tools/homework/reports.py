"""Write the results: the marks, the list of files, and the pages."""

from collections.abc import Iterable

from course_tools.homework import exports, feedback, results, summary, terminal
from course_tools.homework.assignment import Assignment
from course_tools.homework.marking import Marked
from course_tools.homework.results import Result

COLUMNS = ["id", "name", "mark", "out_of", "status", "so_far", "hours_late", "penalty", "notes"]
FILE_COLUMNS = ["id", "path", "checksum", "handed_in_utc", "first_graded_utc", "counts", "fault"]


def write(assignment: Assignment, solutions: bool) -> None:
    folder, record, place = assignment.folder, assignment.record, assignment.place
    found = results.of_class(assignment)
    marks = [_row(assignment, result) for result in found]
    folder.write(place / "marks.csv", _csv([COLUMNS + list(record.parts), *marks]))
    folder.write(place / "files.csv", _csv([FILE_COLUMNS, *_files(assignment, found)]))
    folder.write(place / "summary.html", _encoded(summary.page(record, found)))
    exported = exports.write(folder, record, {each.student.id: each.mark for each in found})

    for_moodle = {}
    for result in found:
        student, counted = result.student, result.standing.counted
        if not (counted and result.facts and (marked := Marked.load(folder, record, student))):
            continue
        name = record.file_name(student, ".html")
        page = _encoded(feedback.page(record, result, marked, solutions))
        folder.write(place / "feedback" / name, page)
        if inside := exports.moodle_folder(
            student, counted.file.participant or student.participant
        ):
            for_moodle[inside + name] = page
    if for_moodle:
        folder.write(place / "feedback-moodle.zip", exports.zipped(for_moodle))

    terminal.tell(assignment, found)
    zipped = ", feedback-moodle.zip" * bool(for_moodle)
    print(f"Wrote marks.csv, files.csv, summary.html{zipped} and feedback/ in {place}.")
    if exported:
        print(exported)


def _row(assignment: Assignment, result: Result) -> list[object]:
    record, is_scored = assignment.record, result.facts is not None
    unsure = [f"{part}: {why}" for part, why in result.unsure.items()]
    scores = [result.scores.get(part, "") for part in record.parts]
    return [
        *(result.student.id, result.student.name, result.mark, record.full_mark, result.status),
        *((result.so_far, result.hours_late, result.penalty) if is_scored else ("", "", "")),
        " ".join(result.doubts + unsure + result.notes),
        *("pending" if score is None else score for score in scores),
    ]


def _files(assignment: Assignment, found: list[Result]) -> Iterable[list[object]]:
    downloads = assignment.history.downloads
    for result in found:
        for each in sorted(result.standing.versions, key=lambda each: each.order):
            counts = "yes" if each is result.standing.counted else "no"
            when = each.settled or max(each.times, default=""), downloads[each.downloads[0]].graded
            yield [
                result.student.id,
                each.file.path,
                each.file.digest,
                *when,
                counts,
                each.file.fault,
            ]
    for number, file in assignment.history.unclaimed():
        yield ["", file.path, file.digest, file.stamp, downloads[number].graded, "no", file.fault]


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    def cell(value: object) -> str:
        if isinstance(value, int | float):
            return f"{round(value, 2):g}"
        return "" if value is None else exports.as_text(str(value))

    return exports.table([map(cell, row) for row in rows]).encode("utf-8-sig")


def _encoded(page: str) -> bytes:
    return page.encode(errors="replace")
