"""Puts a question to the lab, and waits for the answer."""

from contextlib import ExitStack

from . import _files, _native
from ._errors import bad_input, finding, warn
from ._executor import Courier, ExecutorLike
from ._options import LabOptions
from ._progress import Display
from ._scenario import load
from ._values import FilePath, flag, optional_whole, seed_or, share, thread_count

_NOT_SHARED = finding(
    "warning",
    "`executor` is not used: exact odds are computed on this machine",
    "leave it out, or give `runs` or `precision` in place of `exact`",
)


def _effort(options: LabOptions) -> tuple[int | None, float | None, bool, bool, int | None, str | None]:
    runs, max_runs = (optional_whole(name, options.get(name), 1) for name in ("runs", "max_runs"))
    precision, exact = options.get("precision"), flag("exact", options.get("exact"))
    if (runs is not None) + (precision is not None) + exact > 1:
        raise bad_input("`runs`, `precision` and `exact` cannot be used together", "give one of them")
    if runs is not None and max_runs is not None:
        raise bad_input("`max_runs` cannot be used with `runs`", "it caps `precision`; leave it out")
    best_effort, measure = flag("best_effort", options.get("best_effort")), options.get("measure")
    if best_effort and exact:
        raise bad_input("`best_effort` cannot be used with `exact`", "give one of them")
    if not isinstance(measure, str | None):
        raise TypeError(f"`measure` takes text, not {type(measure).__name__}")
    width = None if precision is None else share("precision", precision)
    return runs, width, exact, best_effort, max_runs, measure


def ask(
    question: _native.Question,
    builder: _native.Builder,
    options: LabOptions,
    executor: ExecutorLike | None = None,
    timeline: FilePath | None = None,
) -> _native.Answer:
    scenario = load(builder, options)
    paths = {"html": options.get("html"), "timeline": timeline}
    html, timeline = _files.distinct_destinations(paths, scenario.files())
    answer = _wait_for(question, scenario, options, executor)
    if html:
        _files.write(html, answer.page().encode())
    if timeline:
        _files.write(timeline, (_native.records_csv("timeline by kind", answer.told()[0]) or "").encode())
    warn(finding("warning", message, remedy) for message, remedy in answer.warnings())
    return answer


def _wait_for(
    question: _native.Question, scenario: _native.Scenario, options: LabOptions, executor: ExecutorLike | None
) -> _native.Answer:
    effort, threads = _effort(options), thread_count(options.get("threads"))
    courier = None if executor is None else Courier(executor)
    if courier and options.get("exact"):
        warn([_NOT_SHARED])
        courier = None
    seed = seed_or(options.get("seed"), scenario.seed())
    with ExitStack() as cleanup:
        display = cleanup.enter_context(Display(options))
        width = courier.width() if courier else None
        job = _native.Job(question, scenario, seed, effort, threads, width)
        if courier:
            cleanup.callback(courier.recall)
        cleanup.callback(job.stop)
        # Each poll is short, so Python handles Ctrl-C between two of them.
        while True:
            news = job.poll()
            done, total = job.progress()
            # The lab plays one battle before it knows how many more it needs.
            if done < total or isinstance(news, _native.Answer):
                display.show(done, total)
            if isinstance(news, _native.Answer):
                return news
            if courier:
                courier.tend(job)
                if news:
                    courier.post(job, *news)
