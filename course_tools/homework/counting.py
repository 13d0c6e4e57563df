"""Work out from the history which of a student's files counts, and when it was handed in."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from course_tools.homework.history import Decisions, Download, Entry, History

UNCERTAIN = "This may be theirs"
A_MINUTE = 60  # files that were copied together differ by less


@dataclass
class Version:
    """All the copies of one file from one student."""

    file: Entry
    downloads: list[int] = field(default_factory=list)
    keys: set[tuple[str, str]] = field(default_factory=set)
    stamps: set[str] = field(default_factory=set)
    listed: set[str] = field(default_factory=set)
    settled: str = ""  # the lecturer's word on its lateness, which leaves the order alone
    not_before: str = ""  # it came after a file with this time

    @property
    def times(self) -> set[str]:
        return self.listed or self.stamps

    @property
    def time(self) -> str:
        return max(self.times, default=self.not_before)

    @property
    def order(self) -> tuple[str, int]:
        return self.time, self.downloads[0]


@dataclass
class Standing:
    versions: list[Version]
    counted: Version | None = None
    doubts: list[str] = field(default_factory=list)


def standings(history: History, ids: Iterable[str]) -> dict[str, Standing]:
    by_sender, removed, unclaimed = history.by_sender(), history.removed(), history.unclaimed()
    found = {}
    for who in ids:
        decided = history.decisions.get(who, Decisions())
        versions, unexplained = _versions(history.downloads, by_sender[who], who, decided)
        found[who] = standing = _choose(versions, decided, removed)
        if standing.counted and standing.counted.file.issued_to not in ("", who):
            other = standing.counted.file.issued_to
            standing.doubts.append(f"The notebook was issued to another id, {other!r:.60}.")
        if unexplained:
            standing.doubts.append(f"No file was graded for the time listed, {unexplained} UTC.")
        for number, file in unclaimed:
            if who in file.candidates and not file.stray and number >= decided.downloads:
                standing.doubts.append(f"{UNCERTAIN}: {file}.")
    return found


def _versions(
    downloads: list[Download], own: dict[int, list[Entry]], who: str, decided: Decisions
) -> tuple[list[Version], str]:
    """In the order first seen; and a listed time for which no file has come."""
    versions: dict[str, Version] = {}
    unexplained = ""
    for number, download in enumerate(downloads):
        latest = max((max(each.time, each.settled) for each in versions.values()), default="")
        files, listed = own.get(number, []), download.times.get(who, "")
        for file in files:
            version = versions.setdefault(file.digest, Version(file, not_before=latest))
            version.downloads.append(number)
            version.keys.add(file.key)
            version.stamps |= {file.stamp} - {""}
            version.settled = decided.times.get(file.digest, "")
        # A time that an earlier file has already says nothing of these.
        if listed and not any(listed in each.listed for each in versions.values()):
            stamp = max((file.stamp for file in files), default="")
            last = [versions[file.digest] for file in files if file.stamp == stamp]
            for version in [each for each in last if not each.listed] or last:
                version.listed.add(listed)
            unexplained = max(unexplained, listed)
        unexplained = _left_unexplained(unexplained, list(versions.values()))
    for later in versions.values():  # an earlier file may have got its time only since
        earlier = [each for each in versions.values() if each.downloads[0] < later.downloads[0]]
        later.not_before = max([later.not_before, *(min(e.times) for e in earlier if e.times)])
    return list(versions.values()), unexplained


def _left_unexplained(time: str, versions: list[Version]) -> str:
    """A time that was listed with no file belongs to the newest files, if they have none."""
    if not time or any(time <= max({each.time, *each.listed}) for each in versions):
        return ""
    newest = max((each.order for each in versions), default=None)
    untimed = [each for each in versions if each.order == newest and not each.listed]
    for version in untimed:
        version.listed.add(time)
    return "" if untimed else time


def _choose(versions: list[Version], decided: Decisions, removed: set[tuple[str, str]]) -> Standing:
    """The newest notebook, unless the lecturer has chosen among those that had come by then."""
    chosen = [each for each in versions if each.file.digest == decided.file]
    since = [each for each in versions if each.downloads[0] >= decided.downloads]
    notebooks = chosen + [each for each in since if not each.file.fault]
    if not notebooks:
        if not versions:
            return Standing([])
        best = max(versions, key=lambda each: (not each.file.stray, each.order))
        return Standing(versions, best, [f"Only {best.file} came, and {best.file.fault}."])

    newest = max(notebooks, key=lambda each: each.order)
    tied = [each for each in notebooks if each is newest or _side_by_side(each, newest)]
    tied = [each for each in tied if each.keys - removed] or [newest]
    standing = Standing(versions, newest if newest in tied else tied[-1])
    if len(tied) > 1:
        listed = " and ".join(str(each.file) for each in tied)
        standing.doubts.append(f"Different notebooks came together: {listed}.")
    for each in notebooks:
        if each not in tied + chosen and _may_be_newer(each, newest) and newest not in chosen:
            standing.doubts.append(f"{newest.file} was graded last, but {each.file} looks newer.")
    for each in since:
        failed = each.file.fault and not each.file.stray and each.keys - removed
        if failed and each.order >= newest.order:
            standing.doubts.append(f"{each.file} may be meant to count, but {each.file.fault}.")
    return standing


def _may_be_newer(one: Version, newest: Version) -> bool:
    """With no times to compare, the order of grading decides, unless there are signs against it."""
    was_saved_later = one.file.saved > newest.file.saved + A_MINUTE
    is_later = was_saved_later or one.file.late and not newest.file.late
    return is_later and not (one.times and newest.times)


def _side_by_side(one: Version, newest: Version) -> bool:
    """Whether it was in the download that brought the newest, with no stamp to tell them apart."""
    same_stamp = max(one.stamps, default="") == max(newest.stamps, default="")
    return newest.downloads[0] in one.downloads and same_stamp
