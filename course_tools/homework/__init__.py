"""Homework on top of nbgrader: each student's own numbers, a sandbox, and marks for a whole term.

Releasing    master, roster, record, trial, release, amend
Taking in    submissions, senders, intake, history; counting derives which file counts, and when
Marking      handed_in, sorting, rebuild, running, by_hand, marking; grading does the whole class
The sandbox  sandbox, kernel, forking; and inside it preloader, joining, runner, explain, checks
The marks    gradebook, manual, formgrader, settle; results derives each student's status
Writing      reports, feedback, summary, exports, terminal
"""
